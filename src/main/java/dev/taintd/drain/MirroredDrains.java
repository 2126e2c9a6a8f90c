package dev.taintd.drain;

import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Ref;
import dev.taintd.node.NodeChanges;
import dev.taintd.store.draft.Draft;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/**
 * A cluster's node is Drained only on the connector's word, because an empty copy proves nothing: the copy may be
 * behind, and the real node still open.
 */
@Service
public class MirroredDrains {

    private final NodeChanges changes;

    MirroredDrains(NodeChanges changes) {
        this.changes = changes;
    }

    /** Whether the node is Draining, and its copy has no pod left that must leave. */
    public static boolean awaitsConfirmation(Draft draft, Node node) {
        return emptied(draft, node).findAny().isPresent();
    }

    /** The real node is closed, and the draft has every pod that runs on it. */
    public void confirm(Draft draft, Node node) {
        emptied(draft, node)
                .findFirst()
                .map(part ->
                        DrainSteps.emptied(Drain.require(draft.fleet(), Ref.of(part.drain())), node, part, draft.now()))
                .ifPresent(part -> changes.apply(draft, List.of(node.withPart(part))));
    }

    /** Something on the real node has no copy. */
    public void retract(Draft draft, Node node) {
        node.drains().stream()
                .filter(part -> part.state() == DrainPart.State.Drained)
                .findFirst()
                .ifPresent(part -> changes.apply(draft, List.of(node.withPart(part.drainAgain(draft.now())))));
    }

    private static Stream<DrainPart> emptied(Draft draft, Node node) {
        return node.drains().stream()
                .filter(part -> part.state() == DrainPart.State.Draining
                        && draft.fleet()
                                .find(Drain.KIND, Ref.of(part.drain()))
                                .filter(drain ->
                                        Leavers.on(draft, node, drain.spec()).isEmpty())
                                .isPresent());
    }
}
