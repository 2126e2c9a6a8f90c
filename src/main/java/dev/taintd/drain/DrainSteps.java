package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Conditions;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.node.NodeChanges;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The commands that move a drain's nodes from one state to the next. {@link DrainHolds} then sets their holds. */
@Service
class DrainSteps {

    private final NodeChanges changes;
    private final DrainSync sync;
    private final Verifier verifier;

    DrainSteps(NodeChanges changes, DrainSync sync, Verifier verifier) {
        this.changes = changes;
        this.sync = sync;
        this.verifier = verifier;
    }

    /** The step that a node in hand takes by itself now; null if none. */
    static @Nullable DrainPart next(Draft draft, Drain drain, Node node) {
        DrainPart part = drain.partOf(node);
        if (part == null || !part.state().inHand()) {
            return null;
        }
        if (part.state() == DrainPart.State.Verifying) {
            return Verifier.outcome(draft, drain, node, part);
        }
        boolean empty = Leavers.on(draft, node, drain.spec()).isEmpty();
        if (part.state() == DrainPart.State.Draining) {
            // MirroredDrains takes this step for a cluster's node.
            return empty && !node.mirrored() ? emptied(drain, node, part, draft.now()) : null;
        }
        if (!empty) {
            return part.drainAgain(draft.now());
        }
        boolean healthy = node.conditions() == null || node.conditions().state() == Conditions.State.Ready;
        if (drain.spec().completeOnReboot()
                && wasRebooted(node, part)
                && healthy
                && new OutOfService(drain, draft.now()).newTrouble(node, part).isEmpty()) {
            return afterWork(drain, node, part, "it was rebooted", draft.now());
        }
        Instant timeout = timeoutOf(drain, part);
        return timeout == null || timeout.isAfter(draft.now())
                ? null
                : part.become(
                        DrainPart.State.Failed,
                        draft.now(),
                        "it was not completed within " + drain.spec().timeoutSeconds() + " s");
    }

    /** The step of a node that {@link NodePicker} has picked, unless it is Failed. */
    static DrainPart picked(Drain drain, DrainPart part, Instant now) {
        return part.lettingFinish()
                ? part.weighed()
                : part.begin(now, drain.spec().letFinishSeconds() > 0);
    }

    static DrainPart emptied(Drain drain, Node node, DrainPart part, Instant now) {
        String excess = Repairs.excess(drain.spec(), part);
        return excess != null
                ? part.become(DrainPart.State.Failed, now, excess)
                : part.become(DrainPart.State.Drained, now, null).withFirstBoot(node.bootId());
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
                take(draft, drain, node, next);
            }
        }
    }

    /** Stores a phase that has changed, or begins the next round if it is due. */
    void updatePhase(Draft draft, Drain drain) {
        Drain updated = withPhase(
                isRoundDue(drain, draft.now()) ? drain.inNextRound(draft) : drain, draft.fleet(), draft.now());
        if (!updated.equals(drain)) {
            sync.follow(draft, drain, draft.save(Drain.KIND, updated));
        }
    }

    static Drain withPhase(Drain drain, Fleet fleet, Instant now) {
        return drain.withStatus(drain.status().after(new Progress(drain, fleet), now));
    }

    static boolean isRoundDue(Drain drain, Instant now) {
        Instant next = drain.nextRound();
        return next != null && !next.isAfter(now);
    }

    /** @return its part afterwards */
    DrainPart complete(Draft draft, Drain drain, Node node, DrainPart part, Completion completion) {
        DrainPart.State state = part.state();
        boolean repeated = completion.failed()
                ? state == DrainPart.State.Failed && !part.awaitsRetest()
                : state == DrainPart.State.Done || (state == DrainPart.State.Verifying && !completion.verified());
        if (repeated) {
            return part;
        }
        if (!state.closed() || state == DrainPart.State.Draining) {
            throw conflict(drain, node, part, "a Drained or Failed one can be completed");
        }
        DrainPart after = take(draft, drain, node, completed(draft, drain, node, part, completion));
        if (drain.finished() && after.state() != DrainPart.State.Done) {
            // A test opens the round again.
            updatePhase(draft, drain);
        }
        return after;
    }

    /** @return its part afterwards */
    DrainPart skip(Draft draft, Drain drain, Node node, DrainPart part, @Nullable String reason) {
        if (part.skipped()) {
            return part;
        }
        if (part.state() != DrainPart.State.Waiting && part.state() != DrainPart.State.Draining) {
            throw conflict(drain, node, part, "a Waiting or Draining one can be skipped");
        }
        return take(draft, drain, node, part.skip(draft.now(), reason));
    }

    /** The nodes from which drains evict. Their pods have been promised room. */
    static Set<String> evicting(Fleet fleet) {
        return fleet.nodes()
                .filter(node ->
                        !node.drains().isEmpty() && node.drains().stream().anyMatch(DrainPart::evicts))
                .map(Node::name)
                .collect(Collectors.toSet());
    }

    /**
     * Goes on with those of the picked nodes that the drain's limits still allow.
     *
     * @param reckonedWith what {@link #evicting} gave on the snapshot that they were picked on
     */
    void begin(Draft draft, Drain drain, List<String> names, Set<String> reckonedWith) {
        if (!reckonedWith.containsAll(evicting(draft.fleet()))) {
            // Another replica may have promised the same room meanwhile.
            return;
        }
        Pace pace = new Pace(new Progress(drain, draft.fleet()), draft.fleet(), draft.now());
        List<Node> begun = new ArrayList<>();
        for (Node node : names.stream()
                .flatMap(name -> draft.fleet().node(name).stream())
                .toList()) {
            DrainPart part = drain.partOf(node);
            if (part == null) {
                continue;
            }
            if (part.awaitsRetest() && pace.hasPlaceFor(node)) {
                pace.take(node);
                take(draft, drain, node, afterWork(drain, node, part, null, draft.now()));
            } else if (part.lettingFinish()
                    ? !drain.spec().weighAt(part).isAfter(draft.now())
                    : part.state() == DrainPart.State.Waiting && pace.allows(node)) {
                pace.take(node);
                begun.add(node.withPart(picked(drain, part, draft.now())));
            }
        }
        changes.apply(draft, begun);
    }

    private static DrainPart completed(Draft draft, Drain drain, Node node, DrainPart part, Completion completion) {
        if (completion.failed()) {
            return part.become(DrainPart.State.Failed, draft.now(), completion.reason());
        }
        if (completion.verified()) {
            return Repairs.complete(drain, node, part, completion.reason(), draft.now());
        }
        boolean mustWait = part.state() == DrainPart.State.Failed
                && drain.spec().verify() != null
                && !new Pace(new Progress(drain, draft.fleet()), draft.fleet(), draft.now()).hasPlaceFor(node);
        return mustWait ? part.awaitingRetest() : afterWork(drain, node, part, completion.reason(), draft.now());
    }

    private static DrainPart afterWork(Drain drain, Node node, DrainPart part, @Nullable String reason, Instant now) {
        return drain.spec().verify() == null
                ? Repairs.complete(drain, node, part, reason, now)
                : part.become(DrainPart.State.Verifying, now, reason);
    }

    /** A test starts and ends in the same write as the state Verifying. */
    private DrainPart take(Draft draft, Drain drain, Node node, DrainPart next) {
        DrainPart former = requireNonNull(drain.partOf(node));
        if (former.state() == DrainPart.State.Verifying) {
            verifier.dismiss(draft, former);
        }
        DrainPart taken = next.state() == DrainPart.State.Verifying ? verifier.start(draft, drain, node, next) : next;
        changes.apply(draft, List.of(node.withPart(taken)));
        return taken;
    }

    private static ProblemException conflict(Drain drain, Node node, DrainPart part, String allowed) {
        return ProblemType.CONFLICT.because("node %s is %s in the drain %s, and only %s"
                .formatted(node.name(), part.state(), drain.name(), allowed));
    }
}
