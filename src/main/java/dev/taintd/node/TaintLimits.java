package dev.taintd.node;

import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.model.Plural;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.input.TaintInput;
import java.util.List;

/** The caps on how many nodes may carry a key, and on how many taints and holds one node or device may have. */
final class TaintLimits {

    private static final int MAX_HOLDS = 256;

    private TaintLimits() {}

    static void require(Fleet fleet, List<Node> wanted) {
        wanted.forEach(TaintLimits::requireRoom);
        for (EvictionPolicy.TaintLimit limit : EvictionPolicy.of(fleet).taintLimits()) {
            long gained = wanted.stream().filter(limit::counts).count()
                    - wanted.stream()
                            .flatMap(node -> fleet.node(node.name()).stream())
                            .filter(limit::counts)
                            .count();
            long total = gained > 0 ? fleet.nodes().filter(limit::counts).count() + gained : 0;
            requireWithin(limit, total);
        }
    }

    static void requireWithin(EvictionPolicy.TaintLimit limit, long carriers) {
        if (carriers > limit.maxNodes()) {
            String among = limit.labelSelector() == null
                    ? ""
                    : " matching " + limit.labelSelector().text();
            throw ProblemType.TAINT_LIMIT.because("%s%s would carry %s, and the eviction policy allows %d"
                    .formatted(Plural.of(carriers, "node"), among, limit.key(), limit.maxNodes()));
        }
    }

    static void requireRoom(Node node) {
        requireRoom("node " + node.name(), node.taints(), TaintInput.NODE);
        node.devices().forEach(device -> requireRoom("device " + device.id(), device.taints(), TaintInput.DEVICE));
    }

    /** taintd's own holds come on top of the limit, so a full node can still be marked as failed. */
    private static void requireRoom(String carrier, List<HeldTaint> taints, TaintInput kind) {
        if (taints.size() > kind.limit()
                && taints.stream()
                                .filter(held -> !held.holders().stream().allMatch(Hold::isReserved))
                                .count()
                        > kind.limit()) {
            throw ProblemException.invalid("/taints", carrier + " may have at most " + kind.limit() + " taints");
        }
        for (HeldTaint held : taints) {
            if (held.holds().size() > MAX_HOLDS) {
                throw ProblemException.invalid(
                        "/taints", held.taint() + " on " + carrier + " may have at most " + MAX_HOLDS + " holds");
            }
        }
    }
}
