package dev.taintd.node;

import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.input.TaintInput;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.problem.Problem;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Fleet;
import java.util.List;

/** The caps on how many nodes and devices' nodes may carry a key, and on how much one of them may carry. */
final class TaintLimits {

    private static final int MOST_HOLDS = 256;

    private TaintLimits() {}

    static void require(Fleet fleet, List<Node> wanted) {
        for (Node node : wanted) {
            requireRoom("node " + node.name(), node.taints(), TaintInput.NODE);
            node.devices().forEach(device -> requireRoom("device " + device.id(), device.taints(), TaintInput.DEVICE));
        }
        for (EvictionPolicy.TaintLimit limit : EvictionPolicy.of(fleet).taintLimits()) {
            long gained = wanted.stream().filter(limit::counts).count()
                    - wanted.stream()
                            .flatMap(node -> fleet.node(node.name()).stream())
                            .filter(limit::counts)
                            .count();
            long total = gained > 0 ? fleet.nodes().filter(limit::counts).count() + gained : 0;
            if (total > limit.maxNodes()) {
                String among = limit.labelSelector() == null
                        ? ""
                        : " that match " + limit.labelSelector().text();
                throw ProblemType.TAINT_LIMIT.because("%d nodes%s would carry %s, and the eviction policy allows %d"
                        .formatted(total, among, limit.key(), limit.maxNodes()));
            }
        }
    }

    /** taintd's own holds come on top of the limit, so a full node can still be marked as failed. */
    private static void requireRoom(String carrier, List<HeldTaint> taints, TaintInput kind) {
        if (taints.size() > kind.limit()
                && taints.stream()
                                .filter(held -> !held.holders().stream().allMatch(Hold::isReserved))
                                .count()
                        > kind.limit()) {
            throw Problem.invalid("/taints", carrier + " may have at most " + kind.limit() + " taints");
        }
        for (HeldTaint held : taints) {
            if (held.holds().size() > MOST_HOLDS) {
                throw Problem.invalid(
                        "/taints", held.taint() + " on " + carrier + " may have at most " + MOST_HOLDS + " holds");
            }
        }
    }
}
