package dev.taintd.node;

import dev.taintd.access.Caller;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Node;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.WellKnown;
import dev.taintd.web.Payload;
import dev.taintd.web.input.NodeInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Applies a patch to a node. The cordon shows twice, as a flag and as a taint, so a patch may speak through either. */
final class NodePatch {

    private static final String FLAG = "unschedulable";

    private NodePatch() {}

    static NodeRequest apply(Payload patch, Node stored, Caller caller) {
        Payload patched = patch.patch(stored);
        NodeRequest wanted = patched.read(in -> NodeInput.node(in, stored.ref()));
        boolean flag = patched.json().path(FLAG).asBoolean(false);
        boolean asked = flag && patch.json().has(FLAG);
        List<HoldRequest> taints = new ArrayList<>(wanted.taints());
        Optional<HeldTaint> cordon = HeldTaint.find(stored.taints(), WellKnown.CORDON);

        // The caller takes its own hold, so that the node stays cordoned when the others release theirs.

        if (asked
                && !patch.json().has("taints")
                && cordon.isPresent()
                && cordon.get().holdOf(caller.name()).isEmpty()) {
            HoldRequest own = new HoldRequest(cordon.get().taint(), caller.name(), false, HoldTerms.NONE);
            taints.replaceAll(listed -> isCordon(listed) ? own : listed);
        }
        boolean unschedulable = (asked || flag != stored.unschedulable())
                ? flag
                : taints.stream().anyMatch(NodePatch::isCordon);
        return new NodeRequest(
                wanted.meta(),
                unschedulable,
                wanted.capacity(),
                taints,
                wanted.devices(),
                wanted.heartbeatTimeoutSeconds(),
                wanted.bootId(),
                wanted.addresses());
    }

    private static boolean isCordon(HoldRequest listed) {
        return listed.taint().hasIdentityOf(WellKnown.CORDON);
    }
}
