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
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A node before and after a change, as far as its pods' countdowns care. */
public record NodeEdit(Node before, Node after) {

    private record Threat(
            @Nullable DeviceId device,
            Taint taint,
            @Nullable Instant startsAt) {

        boolean reaches(Pod pod) {
            return device == null
                    || pod.status().devices().stream()
                            .anyMatch(held -> held.device().equals(device));
        }

        boolean evicts(Pod pod) {
            return pod.status().countdowns().stream()
                    .anyMatch(countdown -> countdown.evictAt() != null
                            && countdown.taint().equals(taint)
                            && Objects.equals(countdown.device(), device));
        }
    }

    boolean movesCountdowns() {
        return !threats(before).equals(threats(after));
    }

    /** Tells the pods that meet NoExecute taints here which they did not meet before, and tolerate those for ever. */
    Predicate<Pod> staying() {
        Set<Threat> added = threats(after);
        added.removeAll(threats(before));
        return pod -> added.stream().anyMatch(threat -> threat.reaches(pod))
                && added.stream().noneMatch(threat -> threat.evicts(pod));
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
