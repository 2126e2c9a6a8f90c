package dev.taintd.eviction;

import dev.taintd.model.Countdown;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Taint;
import dev.taintd.rules.Holds;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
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

        boolean isBehindAny(List<Countdown> countdowns) {
            return countdowns.stream()
                    .anyMatch(countdown -> countdown.evictAt() != null
                            && countdown.taint().equals(taint)
                            && Objects.equals(countdown.device(), device));
        }
    }

    public boolean movesCountdowns() {
        return !threats(before).keySet().equals(threats(after).keySet())
                || !threats(Holds.withoutDrains(before))
                        .keySet()
                        .equals(threats(Holds.withoutDrains(after)).keySet());
    }

    /** Whether any NoExecute hold has changed, if only in its expiry. Pods here may then go sooner or later. */
    public boolean changesThreats() {
        return !threats(before).equals(threats(after));
    }

    /**
     * Tells the pods that meet NoExecute taints here which they did not meet before, and tolerate those for ever. It
     * takes a pod and its countdowns after the change.
     */
    public BiPredicate<Pod, List<Countdown>> staying() {
        Set<Threat> added = addedThreats();
        return (pod, countdowns) -> added.stream().anyMatch(threat -> threat.reaches(pod))
                && added.stream().noneMatch(threat -> threat.isBehindAny(countdowns));
    }

    public boolean addsThreats() {
        return !addedThreats().isEmpty();
    }

    private Set<Threat> addedThreats() {
        Set<Threat> added = new HashSet<>(threats(after).keySet());
        added.removeAll(threats(before).keySet());
        return added;
    }

    private static Map<Threat, HeldTaint> threats(Node node) {
        Map<Threat, HeldTaint> threats = new HashMap<>();
        collect(null, node.taints(), threats);
        node.devices().forEach(device -> collect(device.id(), device.taints(), threats));
        return threats;
    }

    private static void collect(@Nullable DeviceId device, List<HeldTaint> taints, Map<Threat, HeldTaint> threats) {
        for (HeldTaint held : taints) {
            if (held.taint().effect() == Effect.NoExecute) {
                threats.put(new Threat(device, held.taint(), held.startsAt()), held);
            }
        }
    }
}
