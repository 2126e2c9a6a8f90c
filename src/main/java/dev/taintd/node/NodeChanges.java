package dev.taintd.node;

import dev.taintd.access.Caller;
import dev.taintd.eviction.Deadlines;
import dev.taintd.eviction.Departures;
import dev.taintd.eviction.Impact;
import dev.taintd.eviction.NodeEdit;
import dev.taintd.model.Node;
import dev.taintd.store.draft.Draft;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Service;

/** Every change to a node passes through here, so its rules, limits and deadlines are never out of step with it. */
@Service
public class NodeChanges {

    private final List<NodeAdjuster> adjusters;
    private final Deadlines deadlines;
    private final Departures departures;

    NodeChanges(List<NodeAdjuster> adjusters, Deadlines deadlines, Departures departures) {
        this.adjusters = adjusters;
        this.deadlines = deadlines;
        this.departures = departures;
    }

    /** For what a caller asks: it is refused if it goes beyond the caller's rights, or takes a key past its limit. */
    public Impact request(Draft draft, List<Node> wanted) {
        TaintLimits.require(draft.fleet(), wanted);
        return save(draft, wanted, true);
    }

    /** For what taintd does itself, which nobody could be told a refusal of. Unchanged nodes are left alone. */
    public Impact apply(Draft draft, List<Node> wanted) {
        return save(draft, wanted, false);
    }

    private Impact save(Draft draft, List<Node> wanted, boolean requested) {
        List<NodeEdit> edits = new ArrayList<>();
        for (Node node : wanted) {
            Node adjusted = node;
            for (NodeAdjuster adjuster : adjusters) {
                adjusted = adjuster.adjust(draft.fleet(), adjusted, draft.now());
            }
            Node stored = draft.fleet().node(node.name()).orElse(null);
            NodeAccess.requireChange(requested ? draft.caller() : Caller.SYSTEM, stored, adjusted);
            if (!adjusted.equals(stored)) {
                edits.add(new NodeEdit(stored == null ? Node.named(node.name()) : stored, draft.save(adjusted)));
            }
        }
        Impact impact = deadlines.follow(draft, edits);
        for (NodeEdit edit : edits) {
            if (Departures.isOutOfService(edit.after(), draft.now())) {
                departures.confirmStops(draft, edit.after().name());
            }
        }
        return impact;
    }
}
