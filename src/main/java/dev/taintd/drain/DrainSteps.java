package dev.taintd.drain;

import dev.taintd.model.Conditions;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.node.NodeChanges;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Feed;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The commands that move a drain's nodes from one state to the next. {@link DrainHolds} then sets their holds. */
@Service
class DrainSteps {

    private static final EventFilter BEGINNINGS =
            EventFilter.ofTypes(Set.of(Event.drainStep(DrainPart.State.Draining)));

    private final NodeChanges changes;
    private final Feed feed;

    private final DrainSync sync;

    DrainSteps(NodeChanges changes, Feed feed, DrainSync sync) {
        this.sync = sync;
        this.changes = changes;
        this.feed = feed;
    }

    /** The step that a node in hand takes by itself now; null if none. */
    static @Nullable DrainPart next(Draft draft, Drain drain, Node node) {
        DrainPart part = drain.partOf(node);
        if (part == null || !part.state().inHand()) {
            return null;
        }
        boolean empty = Leavers.on(draft, node, drain.spec()).isEmpty();
        if (part.state() == DrainPart.State.Draining) {
            // MirroredDrains takes this step for a cluster's node.
            return empty && !node.mirrored() ? drained(node, part, draft.now()) : null;
        }
        if (!empty) {
            return part.drainAgain(draft.now());
        }
        boolean healthy = node.conditions() == null || node.conditions().state() == Conditions.State.Ready;
        if (drain.spec().completeOnReboot()
                && wasRebooted(node, part)
                && healthy
                && new OutOfService(drain, draft.now()).newTrouble(node, part).isEmpty()) {
            return part.become(DrainPart.State.Done, draft.now(), "it was rebooted");
        }
        Instant timeout = timeoutOf(drain, part);
        return timeout == null || timeout.isAfter(draft.now())
                ? null
                : part.become(
                        DrainPart.State.Failed,
                        draft.now(),
                        "it was not completed within " + drain.spec().timeoutSeconds() + " s");
    }

    static DrainPart drained(Node node, DrainPart part, Instant now) {
        return part.become(DrainPart.State.Drained, now, null).withFirstBoot(node.bootId());
    }

    static boolean wasRebooted(Node node, DrainPart drained) {
        return !Objects.equals(drained.bootId(), node.bootId());
    }

    static @Nullable Instant timeoutOf(Drain drain, DrainPart drained) {
        return drain.spec().timeoutSeconds() == null
                ? null
                : drained.since().plusSeconds(drain.spec().timeoutSeconds());
    }

    /** Gives these nodes in hand their next step, as far as they can still take it. */
    void moveOn(Draft draft, Drain drain, List<String> names) {
        for (String name : names) {
            Node node = draft.fleet().node(name).orElse(null);
            DrainPart next = node == null || draft.hasLoadedItsShare() ? null : next(draft, drain, node);
            if (node != null && next != null) {
                changes.apply(draft, List.of(node.withPart(next)));
            }
        }
    }

    /** Stores a phase that has changed, or begins the next round if it is due. */
    void updatePhase(Draft draft, Drain drain) {
        Drain updated = withPhase(isRoundDue(drain, draft.now()) ? drain.inNextRound(draft) : drain, draft);
        if (!updated.equals(drain)) {
            sync.follow(draft, drain, draft.save(Drain.KIND, updated));
        }
    }

    static Drain withPhase(Drain drain, Draft draft) {
        return drain.withStatus(drain.status().in(new Progress(drain, draft.fleet()).phase(), draft.now()));
    }

    static boolean isRoundDue(Drain drain, Instant now) {
        Instant next = drain.nextRound();
        return next != null && !next.isAfter(now);
    }

    /** @return its part afterwards */
    DrainPart complete(Draft draft, Drain drain, Node node, DrainPart part, Completion completion) {
        DrainPart.State wanted = completion.failed() ? DrainPart.State.Failed : DrainPart.State.Done;
        if (part.state() == wanted) {
            return part;
        }
        if (part.state() != DrainPart.State.Drained && part.state() != DrainPart.State.Failed) {
            throw ProblemType.CONFLICT.because(
                    "node %s is %s in the drain %s, and only a Drained or Failed one can be completed"
                            .formatted(node.name(), part.state(), drain.name()));
        }
        DrainPart completed = part.become(wanted, draft.now(), completion.reason());
        changes.apply(draft, List.of(node.withPart(completed)));
        return completed;
    }

    /**
     * Begins those of these nodes that the drain's limits still allow.
     *
     * @param pickedAt the position of the snapshot that they were picked on
     */
    void begin(Draft draft, Drain drain, List<String> names, long pickedAt) {
        if (feed.count(pickedAt, BEGINNINGS) > 0) {
            // Another replica may have promised the same room meanwhile.
            return;
        }
        Pace pace = new Pace(new Progress(drain, draft.fleet()), draft.fleet(), draft.now());
        List<Node> begun = new ArrayList<>();
        for (Node node : names.stream()
                .flatMap(name -> draft.fleet().node(name).stream())
                .toList()) {
            DrainPart part = drain.partOf(node);
            if (part != null && part.state() == DrainPart.State.Waiting && pace.allows(node)) {
                pace.take(node);
                begun.add(node.withPart(part.begin(draft.now())));
            }
        }
        changes.apply(draft, begun);
    }
}
