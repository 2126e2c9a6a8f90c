package dev.taintd.rules;

import dev.taintd.model.Effect;
import dev.taintd.model.Taint;
import dev.taintd.model.Toleration;
import dev.taintd.model.Warning;
import dev.taintd.model.WellKnown;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds the slips that make a toleration do something other than what its author meant. */
public final class Warnings {

    private static final int MAX_NEAR_MISSES = 20;
    private static final String MASTER = "node-role.kubernetes.io/master";
    private static final String CONTROL_PLANE = "node-role.kubernetes.io/control-plane";

    private Warnings() {}

    /** What is odd about the tolerations on any node. */
    public static List<Warning> about(List<Toleration> tolerations) {
        List<Warning> warnings = new ArrayList<>();
        for (int index = 0; index < tolerations.size(); index++) {
            Toleration toleration = tolerations.get(index);
            if (toleration.key().isEmpty() && toleration.effect() == null) {
                warnings.add(new Warning(
                        Warning.Code.ToleratesEverything,
                        "toleration " + index + " matches every taint, so none keeps this pod off a node"));
            }
            legacyKey(toleration.key()).ifPresent(warnings::add);
            shadowed(tolerations, index).ifPresent(warnings::add);
        }
        return warnings;
    }

    /** Tolerations that almost cover one of these taints, which they all fail to cover. */
    public static List<Warning> nearMisses(List<Toleration> tolerations, List<Taint> untolerated) {
        Set<Warning> warnings = new LinkedHashSet<>();
        for (Taint taint : untolerated) {
            legacyKey(taint.key()).ifPresent(warnings::add);
            for (Toleration toleration : tolerations) {
                nearMiss(toleration, taint).ifPresent(warnings::add);
            }
            if (warnings.size() >= MAX_NEAR_MISSES) {
                break;
            }
        }
        return List.copyOf(warnings);
    }

    public static Warning evictedAfterPlacement(String node, long seconds) {
        return new Warning(
                Warning.Code.EvictedAfterPlacement,
                "the pod may be placed on " + node + ", but a NoExecute taint would evict it after " + seconds + " s");
    }

    public static Optional<Warning> legacyKey(String key) {
        return Optional.ofNullable(WellKnown.RENAMED_KEYS.get(key))
                .map(today ->
                        new Warning(Warning.Code.LegacyKey, key + " is now " + today + ", and does not match it"));
    }

    private static Optional<Warning> shadowed(List<Toleration> tolerations, int index) {
        Toleration hidden = tolerations.get(index);
        if (hidden.effect() != null && hidden.effect() != Effect.NoExecute) {
            return Optional.empty();
        }

        for (Toleration earlier : tolerations.subList(0, index)) {
            if (decidesInsteadOf(earlier, hidden)) {
                return Objects.equals(earlier.tolerationSeconds(), hidden.tolerationSeconds())
                        ? Optional.empty()
                        : Optional.of(new Warning(
                                Warning.Code.ShadowedToleration,
                                "toleration " + index + " (" + hidden + ") never decides an eviction: " + earlier
                                        + " matches first"));
            }
        }
        return Optional.empty();
    }

    /** Whether the earlier one covers every NoExecute taint that the later one does. */
    private static boolean decidesInsteadOf(Toleration earlier, Toleration later) {
        return later.operator() == Toleration.Operator.Equal
                ? Matching.covers(earlier, new Taint(later.key(), later.value(), Effect.NoExecute))
                : Supersets.matchesWherever(
                        earlier, new Toleration(later.key(), later.operator(), later.value(), Effect.NoExecute, null));
    }

    private static Optional<Warning> nearMiss(Toleration toleration, Taint taint) {
        if (toleration.key().equals(MASTER) && taint.key().equals(CONTROL_PLANE)) {
            return Optional.of(new Warning(
                    Warning.Code.LegacyKey, "the pod tolerates " + MASTER + ", which does not cover " + CONTROL_PLANE));
        }
        boolean sameKey = toleration.operator() == Toleration.Operator.Prefix
                ? taint.key()
                        .regionMatches(
                                true, 0, toleration.key(), 0, toleration.key().length())
                : toleration.key().equalsIgnoreCase(taint.key());
        if (!sameKey) {
            return Optional.empty();
        }
        List<String> differences = new ArrayList<>();
        if (!toleration.coversKey(taint.key())) {
            differences.add("the key's letter case");
        }
        if (!Matching.coversValue(toleration, taint)) {
            differences.add("the value");
        }
        if (!Matching.coversEffect(toleration, taint)) {
            differences.add("the effect");
        }
        return differences.size() == 1
                ? Optional.of(new Warning(
                        Warning.Code.NearMiss,
                        "toleration " + toleration + " misses " + taint + " only by " + differences.get(0)))
                : Optional.empty();
    }
}
