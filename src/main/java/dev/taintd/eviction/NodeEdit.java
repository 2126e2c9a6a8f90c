package dev.taintd.eviction;

import dev.taintd.model.DeviceId;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Taint;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A node before and after a change, as far as its pods' countdowns care. */
public record NodeEdit(Node before, Node after) {

    private record Threat(
            @Nullable DeviceId device,
            Taint taint,
            @Nullable Instant startsAt) {}

    boolean movesCountdowns() {
        return !threats(before).equals(threats(after));
    }

    /** Tells the pods that meet a NoExecute taint here which they did not meet before. */
    Predicate<Pod> newlyThreatened() {
        Set<Threat> added = threats(after);
        added.removeAll(threats(before));
        return pod -> added.stream()
                .anyMatch(threat -> threat.device() == null
                        || pod.status().devices().stream()
                                .anyMatch(held -> held.device().equals(threat.device())));
    }

    private static Set<Threat> threats(Node node) {
        Set<Threat> threats = new HashSet<>();
        collect(null, node.taints(), threats);
        node.devices().forEach(device -> collect(device.id(), device.taints(), threats));
        return threats;
    }

    private static void collect(@Nullable DeviceId device, List<HeldTaint> taints, Set<Threat> threats) {
        for (HeldTaint held : taints) {
            if (held.taint().effect() == Effect.NoExecute) {
                threats.add(new Threat(device, held.taint(), held.startsAt()));
            }
        }
    }
}
