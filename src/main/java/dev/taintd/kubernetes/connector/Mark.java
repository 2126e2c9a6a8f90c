package dev.taintd.kubernetes.connector;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.json.Json;
import dev.taintd.model.Disruption;
import dev.taintd.model.Effect;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.model.Taint;
import dev.taintd.model.WellKnown;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A taint that taintd puts on a real node, as the node's annotation lists it. The cordon is one too.
 *
 * @param holds for whom and why, as far as there is room
 */
record Mark(
        String key,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String value,
        Effect effect,
        List<Disruption.Holder> holds) {

    private static final int MAX_HOLDS = 3;
    private static final int MAX_REASON_LENGTH = 100;

    /** Kubernetes takes these off a node that is well, so they are written under another prefix. */
    private static final Set<String> CONDITION_KEYS = Set.of(
            WellKnown.NOT_READY,
            WellKnown.UNREACHABLE,
            WellKnown.MEMORY_PRESSURE,
            WellKnown.DISK_PRESSURE,
            WellKnown.PID_PRESSURE,
            WellKnown.NETWORK_UNAVAILABLE);

    Mark {
        value = requireNonNullElse(value, "");
    }

    /**
     * One for each taint in force that somebody but the cluster holds. NoExecute is written as NoSchedule, so that
     * Kubernetes evicts nobody past taintd's brakes. A device's taint closes its whole node.
     */
    static List<Mark> wantedOn(Node node, Instant now) {
        Map<Taint, Mark> marks = new LinkedHashMap<>();
        node.allTaints().filter(held -> held.taint().effect() != Effect.None).forEach(held -> {
            List<Disruption.Holder> holds = held.holds().stream()
                    .filter(hold -> !hold.holder().equals(Hold.CLUSTER) && hold.startedBy(now) && !hold.lapsedBy(now))
                    .limit(MAX_HOLDS)
                    .map(Mark::holder)
                    .toList();
            if (!holds.isEmpty()) {
                Taint taint = held.taint();
                Mark mark = new Mark(
                        CONDITION_KEYS.contains(taint.key())
                                ? taint.key().replace("node.kubernetes.io", "taintd.dev")
                                : taint.key(),
                        taint.value(),
                        taint.effect().blocksPlacement() ? Effect.NoSchedule : Effect.PreferNoSchedule,
                        holds);
                marks.merge(mark.identity(), mark, Mark::alsoFor);
            }
        });
        return List.copyOf(marks.values());
    }

    Taint identity() {
        return Taint.of(key, effect);
    }

    boolean cordons() {
        return identity().hasIdentityOf(WellKnown.CORDON);
    }

    private Mark alsoFor(Mark other) {
        return new Mark(
                key,
                value,
                effect,
                Stream.concat(holds.stream(), other.holds.stream())
                        .distinct()
                        .limit(MAX_HOLDS)
                        .toList());
    }

    private static Disruption.Holder holder(Hold hold) {
        String reason = hold.terms().reason();
        return new Disruption.Holder(hold.holder(), reason == null ? null : Json.storable(reason, MAX_REASON_LENGTH));
    }
}
