package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.backlog.Backlog;
import dev.taintd.backlog.FollowUp;
import dev.taintd.model.Node;
import dev.taintd.node.NodeChanges;
import dev.taintd.rules.Host;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.Page;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Brings nodes in step with a drain that was made, changed or cancelled. */
@Service
class DrainSync implements FollowUp {

    private final DrainHolds holds;
    private final NodeChanges changes;
    private final Backlog backlog;

    DrainSync(DrainHolds holds, NodeChanges changes, Backlog backlog) {
        this.holds = holds;
        this.changes = changes;
        this.backlog = backlog;
    }

    /**
     * Its closed nodes change in this turn, so that a cancelled drain evicts nobody afterwards and the impact of a
     * change is known.
     *
     * @param before as it was stored until now; null for a new one
     */
    void follow(Draft draft, @Nullable Drain before, Drain drain) {
        Map<Boolean, List<Node>> byClosed = behind(
                        draft.fleet(),
                        Stream.of(before, drain)
                                .filter(Objects::nonNull)
                                .flatMap(one -> one.stands()
                                        ? draft.fleet().nodes().map(Node::name)
                                        : one.status().members().stream()),
                        draft.now())
                .collect(Collectors.partitioningBy(node ->
                        node.drains().stream().anyMatch(part -> part.state().closed())));
        changes.apply(draft, requireNonNull(byClosed.get(true)));
        backlog.doOrDefer(
                draft,
                this,
                requireNonNull(byClosed.get(false)).stream().map(Node::name).toList());
    }

    /** The nodes that are out of step with any drain, as a change of the taint limits leaves them. */
    List<String> allBehind(Fleet fleet, Instant now) {
        return behind(fleet, fleet.nodes().map(Node::name), now).map(Node::name).toList();
    }

    void catchUp(Draft draft, List<String> nodes) {
        backlog.doOrDefer(draft, this, nodes);
    }

    @Override
    public String task() {
        return "drain-nodes";
    }

    @Override
    public boolean applyAtOnce(Draft draft, List<String> nodes) {
        return nodes.size() <= draft.limits().nodes() && apply(draft, nodes);
    }

    @Override
    public Page find(List<String> nodes, long position, long after) {
        return Page.of(nodes, after);
    }

    /** Saving a node as it is gives it the holds that its drains call for. */
    @Override
    public boolean apply(Draft draft, List<String> nodes) {
        changes.apply(
                draft,
                nodes.stream()
                        .flatMap(name -> draft.fleet().node(name).stream())
                        .toList());
        return true;
    }

    /** The nodes that a standing drain must take in, because a hold that was planned for them has started. */
    List<String> joining(Progress progress, Fleet fleet, Instant now) {
        Trigger trigger = progress.drain().spec().trigger();
        return trigger == null
                ? List.of()
                : behind(
                                fleet,
                                progress.hosts()
                                        .map(Host::node)
                                        .filter(trigger::isHeldOn)
                                        .map(Node::name),
                                now)
                        .map(Node::name)
                        .toList();
    }

    private Stream<Node> behind(Fleet fleet, Stream<String> names, Instant now) {
        return names.distinct()
                .flatMap(name -> fleet.node(name).stream())
                .filter(node -> !holds.adjust(fleet, node, now).equals(node));
    }
}
