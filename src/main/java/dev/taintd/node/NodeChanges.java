package dev.taintd.node;

import dev.taintd.access.Caller;
import dev.taintd.backlog.PodSync;
import dev.taintd.eviction.NodeEdit;
import dev.taintd.model.Node;
import dev.taintd.problem.ProblemType;
import dev.taintd.rules.Countdowns;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.HeapSize;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Service;

/** Every change to a node passes through here, so its rules, limits and pods always follow it. */
@Service
public class NodeChanges {
    private final List<NodeAdjuster> adjusters;
    private final PodSync podSync;

    NodeChanges(List<NodeAdjuster> adjusters, PodSync podSync) {
        this.adjusters = adjusters;
        this.podSync = podSync;
    }

    /** For what a caller asks: it is refused if it goes beyond the caller's rights, or past a limit. */
    public void request(Draft draft, List<Node> wanted) {
        TaintLimits.require(draft.fleet(), wanted);
        long bytesBefore = draft.fleet().nodeBytes();
        int countBefore = draft.fleet().hosts().size();
        save(draft, draft.caller(), wanted);

        long limit =
                draft.fleet().hosts().size() > countBefore ? HeapSize.MAX_NODE_BYTES : HeapSize.MAX_TAINTED_NODE_BYTES;
        if (draft.fleet().nodeBytes() > Math.max(bytesBefore, limit)) {
            throw ProblemType.LIMIT_REACHED.because(
                    "the nodes fill their %d MiB of heap; delete or slim some, or give taintd a larger heap"
                            .formatted(HeapSize.MAX_NODE_BYTES >> 20));
        }
    }

    /** For what taintd does itself, which nobody could be told a refusal of. Gives the nodes that changed. */
    public List<NodeEdit> apply(Draft draft, List<Node> wanted) {
        return save(draft, Caller.SYSTEM, wanted);
    }

    private List<NodeEdit> save(Draft draft, Caller judged, List<Node> wanted) {
        List<NodeEdit> edits = new ArrayList<>();
        for (Node node : wanted) {
            Node stored = draft.fleet().node(node.name()).orElse(null);
            Node before = stored == null ? Node.named(node.name()) : stored;
            Node adjusted = node;
            for (NodeAdjuster adjuster : adjusters) {
                adjusted = adjuster.adjust(draft.fleet(), adjusted, draft.now());
            }
            adjusted = Countdowns.withSharedClock(before, adjusted, draft.now());
            NodeAccess.requireChange(judged, stored, adjusted);
            if (!adjusted.equals(stored)) {
                edits.add(new NodeEdit(before, adjusted));
            }
        }
        podSync.save(draft, edits);
        return edits;
    }
}
