package dev.taintd.health;

import dev.taintd.model.Conditions;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Node;
import dev.taintd.model.WellKnown;
import dev.taintd.node.NodeAdjuster;
import dev.taintd.rules.Holds;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Keeps a node closed that fails again and again, so that pods are not placed there between its failures. */
@Component
@Order(HealthHolds.ORDER + 1)
class Flapping implements NodeAdjuster {

    private final HealthSettings settings;

    Flapping(HealthSettings settings) {
        this.settings = settings;
    }

    @Override
    public Node adjust(Fleet fleet, Node node, Instant now) {
        Conditions before = fleet.node(node.name()).map(Node::conditions).orElse(null);
        Conditions after = node.conditions();
        if (settings.flapLimit() == 0 || before == null || after == null) {
            return node;
        }
        if (before.failed() || !after.failed()) {
            // A reboot starts the conditions afresh, and must not wipe the count.
            return node.withConditions(after.withRecentFailures(before.recentFailures()));
        }
        List<Instant> earlier = before.recentFailures().stream()
                .filter(time -> time.plus(settings.flapWindow()).isAfter(now))
                .toList();
        List<Instant> failures = Stream.concat(earlier.stream(), Stream.of(now))
                .skip(Math.max(0, earlier.size() + 1 - settings.flapLimit()))
                .toList();
        Node counted = node.withConditions(after.withRecentFailures(failures));
        Hold held = HeldTaint.find(node.taints(), WellKnown.FLAPPING)
                .flatMap(taint -> taint.holdOf(Hold.SYSTEM))
                .orElse(null);
        if (held == null && failures.size() < settings.flapLimit()) {
            return counted;
        }
        String reason = "the node failed %d times within %d s"
                .formatted(settings.flapLimit(), settings.flapWindow().toSeconds());
        HoldRequest request = new HoldRequest(
                WellKnown.FLAPPING,
                null,
                false,
                new HoldTerms(reason, null, settings.flapHold().toSeconds(), null));
        return counted.withTaints(
                Holds.put(node.taints(), WellKnown.FLAPPING, Holds.hold(request, Hold.SYSTEM, held, now), now));
    }
}
