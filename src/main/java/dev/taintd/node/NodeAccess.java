package dev.taintd.node;

import dev.taintd.access.Caller;
import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.model.Taint;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a change to a node by its result, whichever route it came by. A label or a list of devices can take a hold
 * away as surely as a release can.
 */
final class NodeAccess {
    /** @param device null for the node itself */
    private record Placed(@Nullable DeviceId device, Taint taint, Hold hold) {
        /** Health's and drains' holds are left out: no change to a node sheds them. */
        static Set<Placed> on(Node node) {
            return Stream.concat(
                            on(null, node.taints()),
                            node.devices().stream().flatMap(device -> on(device.id(), device.taints())))
                    .filter(placed -> !placed.hold.holder().equals(Hold.SYSTEM) && !placed.hold.belongsToDrain())
                    .collect(Collectors.toSet());
        }

        private static Stream<Placed> on(@Nullable DeviceId device, List<HeldTaint> taints) {
            return taints.stream()
                    .flatMap(held -> held.holds().stream()
                            .map(hold -> new Placed(device, held.taint().withValue(hold.value()), hold)));
        }
    }

    private NodeAccess() {}

    /** @param before null for a new node */
    static void requireChange(Caller caller, @Nullable Node before, Node after) {
        caller.requireCovers(after.meta());
        if (before == null) {
            return;
        }
        caller.requireCovers(before.meta());
        if (caller.isOperator() && caller.taintKeys().isEmpty()) {
            return;
        }
        Set<Placed> had = Placed.on(before);
        Set<Placed> has = Placed.on(after);
        for (Placed lost : had) {
            if (!has.contains(lost)) {
                caller.requireKey(lost.taint.key());
                if (!caller.owns(lost.hold)) {
                    caller.requireOperator("change or shed %s on node %s, which %s holds"
                            .formatted(lost.taint, after.name(), lost.hold.holder()));
                }
            }
        }
        // An agent's true labels may bring a rule's taint. An operator's would be a way around its keys.
        if (caller.isOperator()) {
            has.stream().filter(held -> !had.contains(held)).forEach(gained -> caller.requireKey(gained.taint.key()));
        }
    }

    /** A rule's holds do not count, as they return with the node. */
    static void requireDelete(Caller caller, Node node) {
        caller.requireNodeRemover();
        caller.requireCovers(node.meta());
        Placed.on(node).stream()
                .filter(placed -> !placed.hold.belongsToRule())
                .forEach(placed -> caller.requireKey(placed.taint.key()));
    }
}
