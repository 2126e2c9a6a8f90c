package dev.taintd.taintrule;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.model.Taint;
import dev.taintd.node.NodeAdjuster;
import dev.taintd.rules.Holds;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Gives a node and its devices exactly the holds of the rules that pick them. */
@Component
class RuleHolds implements NodeAdjuster {

    @Override
    public Node adjust(Fleet fleet, Node node, Instant now) {
        List<DeviceTaintRule> deviceRules = fleet.all(DeviceTaintRule.KIND);
        return node.withTaints(follow(
                        node.taints(),
                        fleet.all(NodeTaintRule.KIND).stream()
                                .filter(rule -> rule.picks(node))
                                .toList(),
                        now))
                .withDevices(device -> device.withTaints(follow(
                        device.taints(),
                        deviceRules.stream().filter(rule -> rule.picks(device)).toList(),
                        now)));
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
            result = Holds.release(
                    result,
                    held.taint()::hasIdentityOf,
                    hold -> {
                        Taint ruled = wanted.get(hold.holder());
                        return hold.belongsToRule() && (ruled == null || !ruled.hasIdentityOf(held.taint()));
                    },
                    now);
        }
        return result;
    }
}
