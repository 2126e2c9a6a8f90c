package dev.taintd.node;

import dev.taintd.model.Device;
import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Node;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A node, or one of its devices. Driver and pool are needed only to tell equal names apart. */
public record Carrier(
        String node,
        @Nullable String device,
        @Nullable String driver,
        @Nullable String pool) {

    static Carrier of(Ref node) {
        return new Carrier(node.name(), null, null, null);
    }

    Node edit(Node stored, UnaryOperator<List<HeldTaint>> edit) {
        if (device == null) {
            return stored.withTaints(edit.apply(stored.taints()));
        }
        List<Device> found = stored.devices(device, driver, pool);
        if (found.isEmpty()) {
            throw ProblemException.notFound("device", node + "/" + device);
        }
        if (found.size() > 1) {
            throw ProblemType.CONFLICT.because("several devices have that name: %s; tell them apart with driver or pool"
                    .formatted(found.stream().map(Device::id).toList()));
        }
        DeviceId id = found.get(0).id();
        return stored.withDevices(one -> one.id().equals(id) ? one.withTaints(edit.apply(one.taints())) : one);
    }
}
