package dev.taintd.health;

import dev.taintd.model.Conditions;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Node;
import dev.taintd.model.Taint;
import dev.taintd.model.WellKnown;
import dev.taintd.node.NodeAdjuster;
import dev.taintd.rules.Holds;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Gives a node exactly the holds of taintd's own that its conditions call for. Others' holds on the same keys stay. */
@Component
@Order(HealthHolds.ORDER)
class HealthHolds implements NodeAdjuster {

    static final int ORDER = 0;

    /** Only the monitor grants a NoExecute taint. Once granted, it follows the node between not-ready and unreachable. */
    @Override
    public Node adjust(Fleet fleet, Node node, Instant now) {
        Conditions conditions = node.conditions();
        boolean wasMonitored =
                fleet.node(node.name()).map(Node::heartbeatTimeoutSeconds).isPresent();
        if (node.heartbeatTimeoutSeconds() != null && (conditions == null || !wasMonitored)) {
            conditions = Conditions.starting(now);
        } else if (node.heartbeatTimeoutSeconds() == null && conditions != null && !conditions.reported()) {
            conditions = null;
        }
        return follow(node.withConditions(conditions), node.emptiedByHealth(), now);
    }

    /** @param emptied whether a failed node gets the NoExecute taint too */
    static Node follow(Node node, boolean emptied, Instant now) {
        Map<Taint, String> wanted = node.conditions() == null ? Map.of() : taintsFor(node.conditions(), emptied);
        List<HeldTaint> taints = node.taints();
        for (Map.Entry<Taint, String> cause : wanted.entrySet()) {
            // Somebody's overwrite may have given the hold a value, which it keeps.
            String value = HeldTaint.find(taints, cause.getKey())
                    .flatMap(held -> held.holdOf(Hold.SYSTEM))
                    .map(Hold::value)
                    .orElse("");
            taints = Holds.add(
                    taints,
                    new HoldRequest(cause.getKey().withValue(value), null, false, HoldTerms.because(cause.getValue())),
                    Hold.SYSTEM,
                    now);
        }
        return node.withTaints(Holds.release(
                taints,
                taint -> !wanted.containsKey(taint.withValue("")) && !taint.hasIdentityOf(WellKnown.FLAPPING),
                hold -> hold.holder().equals(Hold.SYSTEM),
                now));
    }

    /** Each taint with its reason. */
    private static Map<Taint, String> taintsFor(Conditions conditions, boolean emptied) {
        Map<Taint, String> taints = new LinkedHashMap<>();
        if (conditions.state() != Conditions.State.Ready) {
            String key =
                    conditions.state() == Conditions.State.Unreachable ? WellKnown.UNREACHABLE : WellKnown.NOT_READY;
            String reason = switch (conditions.state()) {
                case Starting -> "the node has not reported yet";
                case Unreachable -> "the node stopped reporting";
                default -> "the node reports that it is not ready";
            };
            taints.put(Taint.of(key, Effect.NoSchedule), reason);
            if (emptied && conditions.failed()) {
                taints.put(Taint.of(key, Effect.NoExecute), reason);
            }
        }
        BiConsumer<String, Boolean> report = (key, present) -> {
            if (present) {
                taints.put(Taint.of(key, Effect.NoSchedule), "the node reports it");
            }
        };
        report.accept(WellKnown.MEMORY_PRESSURE, conditions.memoryPressure());
        report.accept(WellKnown.DISK_PRESSURE, conditions.diskPressure());
        report.accept(WellKnown.PID_PRESSURE, conditions.pidPressure());
        report.accept(WellKnown.NETWORK_UNAVAILABLE, conditions.networkUnavailable());
        return taints;
    }
}
