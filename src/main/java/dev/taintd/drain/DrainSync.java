package dev.taintd.drain;

import dev.taintd.model.Node;
import dev.taintd.node.NodeChanges;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Brings nodes in step with drains that were made, changed or cancelled, a few hundred in a turn. */
@Service
class DrainSync {

    private static final int NODES_PER_TURN = 500;

    private final Store store;
    private final DrainHolds holds;
    private final NodeChanges changes;

    DrainSync(Store store, DrainHolds holds, NodeChanges changes) {
        this.store = store;
        this.holds = holds;
        this.changes = changes;
    }

    /** Does the first turn's share in the caller's own turn, and the rest before the caller is answered. */
    void afterWrite(Draft draft) {
        if (step(draft)) {
            draft.beforeAnswer(() -> {
                for (boolean more = true; more; ) {
                    more = store.writeAlone(this::step);
                }
            });
        }
    }

    boolean isBehind(Fleet fleet, Instant now) {
        return behind(fleet, now).findAny().isPresent();
    }

    /**
     * Nodes in hand come first, so that a cancelled drain evicts nobody afterwards.
     *
     * @return whether more may be left
     */
    boolean step(Draft draft) {
        List<Node> nodes =
                behind(draft.fleet(), draft.now()).limit(NODES_PER_TURN).toList();
        changes.apply(draft, nodes);
        return nodes.size() == NODES_PER_TURN;
    }

    private Stream<Node> behind(Fleet fleet, Instant now) {
        Predicate<Node> inHand =
                node -> node.drains().stream().anyMatch(part -> part.state().closed());
        return Stream.concat(fleet.nodes().filter(inHand), fleet.nodes().filter(inHand.negate()))
                .filter(node -> !holds.adjust(fleet, node, now).equals(node));
    }
}
