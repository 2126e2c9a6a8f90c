package dev.taintd.taintrule;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.model.Taint;
import dev.taintd.node.NodeAdjuster;
import dev.taintd.rules.Holds;
import dev.taintd.rules.SelectorIndex;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Gives a node and its devices exactly the holds of the rules that pick them. */
@Component
@Order(2) // After node health and before the drains, whose triggers must see its holds.
class RuleHolds implements NodeAdjuster {
    @Override
    public Node adjust(Fleet fleet, Node node, Instant now) {
        SelectorIndex<NodeTaintRule> nodeRules =
                fleet.index(NodeTaintRule.KIND, rules -> new SelectorIndex<>(rules, NodeTaintRule::requirements));
        Node ruled = node.withTaints(
                follow(node.taints(), nodeRules.matching(node.meta().labels()), now));
        if (node.devices().isEmpty()) {
            return ruled;
        }
        SelectorIndex<DeviceTaintRule> deviceRules =
                fleet.index(DeviceTaintRule.KIND, rules -> new SelectorIndex<>(rules, DeviceTaintRule::requirements));
        return ruled.withDevices(device -> device.withTaints(
                follow(device.taints(), deviceRules.matching(DeviceTaintRule.labelsOf(device)), now)));
    }

    private static List<HeldTaint> follow(List<HeldTaint> taints, List<? extends TaintRule<?>> rules, Instant now) {
        List<HeldTaint> result = taints;
        Map<String, Taint> wanted = new HashMap<>();
        for (TaintRule<?> rule : rules) {
            Taint taint = rule.taint().taint();
            String holder = Hold.RULE_PREFIX + rule.name();
            Hold hold = Holds.hold(rule.taint(), holder, null, requireNonNull(rule.since()));
            if (!hold.lapsedBy(now)) {
                Instant since = HeldTaint.find(result, taint)
                        .flatMap(held -> held.holdOf(holder))
                        .map(Hold::since)
                        .orElse(now);
                result = Holds.put(result, taint, hold.heldSince(since), now);
                wanted.put(holder, taint);
            }
        }
        for (HeldTaint held : taints) {
            Predicate<Hold> unwanted = hold -> {
                Taint ruled = wanted.get(hold.holder());
                return hold.belongsToRule() && (ruled == null || !ruled.hasIdentityOf(held.taint()));
            };
            if (held.holds().stream().anyMatch(unwanted)) {
                result = Holds.release(result, held.taint()::hasIdentityOf, unwanted, now);
            }
        }
        return result;
    }
}
