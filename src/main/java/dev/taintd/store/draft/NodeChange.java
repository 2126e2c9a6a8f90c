package dev.taintd.store.draft;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.model.Device;
import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Node;
import java.util.ArrayList;
import java.util.List;

/**
 * The data of a node event.
 *
 * @param removed as they last stood, holds and reasons included
 */
public record NodeChange(
        Node node,
        List<HeldTaint> added,
        List<HeldTaint> removed,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<DeviceChange> devices) {

    public record DeviceChange(DeviceId device, List<HeldTaint> added, List<HeldTaint> removed) {}

    static NodeChange between(Node before, Node after) {
        List<DeviceChange> devices = new ArrayList<>();
        for (Device device : after.devices()) {
            List<HeldTaint> earlier =
                    before.device(device.id()).map(Device::taints).orElse(List.of());
            DeviceChange change =
                    new DeviceChange(device.id(), onlyIn(device.taints(), earlier), onlyIn(earlier, device.taints()));
            if (!change.added().isEmpty() || !change.removed().isEmpty()) {
                devices.add(change);
            }
        }
        return new NodeChange(
                after, onlyIn(after.taints(), before.taints()), onlyIn(before.taints(), after.taints()), devices);
    }

    private static List<HeldTaint> onlyIn(List<HeldTaint> these, List<HeldTaint> others) {
        return these.stream()
                .filter(held -> HeldTaint.find(others, held.taint()).isEmpty())
                .toList();
    }
}
