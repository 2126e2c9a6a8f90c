package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.cluster.ClusterStatus;
import dev.taintd.eviction.Brakes;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.store.draft.Draft;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works out for a reader what each node of a drain waits for, by asking the code that decides. */
final class Waits {

    static final WaitingFor FOR_A_PLACE =
            WaitingFor.turn("it is verified again as soon as the drain may take it in hand");

    private static final String UNEXAMINED = "this page has too many nodes to try them all; read this one alone";

    private final Draft draft;
    private final Drain drain;
    private final Pace pace;
    private final Supplier<Rehearsal> rehearsal;
    private final Brakes brakes;
    private final Supplier<ClusterStatus> cluster;

    Waits(Draft draft, Drain drain, Supplier<Rehearsal> rehearsal, Brakes brakes, Supplier<ClusterStatus> cluster) {
        this.draft = draft;
        this.drain = drain;
        this.pace = new Pace(new Progress(drain, draft.fleet()), draft.fleet(), draft.now());
        this.rehearsal = rehearsal;
        this.brakes = brakes;
        this.cluster = cluster;
    }

    DrainNode show(String name) {
        DrainPart part = draft.fleet().node(name).map(drain::partOf).orElse(null);
        if (part == null) {
            return DrainNode.of(name, null);
        }
        Node node = draft.fleet().requireNode(name);
        WaitingFor why = switch (part.state()) {
            case Waiting ->
                pace.objection(node)
                        .orElseGet(() ->
                                drain.spec().letFinishSeconds() > 0 ? WaitingFor.turn("it is next") : tryOut(node));
            case Draining ->
                draft.hasLoadedItsShare()
                        ? new WaitingFor(WaitingFor.Reason.Pods, UNEXAMINED)
                        : whileDraining(node, part);
            case Drained -> afterReboot(node, part);
            case Verifying ->
                new WaitingFor(
                        WaitingFor.Reason.Pods,
                        "its test has until " + Verifier.timeoutOf(drain, part).truncatedTo(ChronoUnit.SECONDS)
                                + " to finish");
            case Failed -> part.awaitsRetest() ? FOR_A_PLACE : null;
            case Done -> null;
        };
        return DrainNode.of(
                name,
                part,
                why,
                part.state().closed() && !draft.hasLoadedItsShare()
                        ? Leavers.staying(draft, node, drain.spec())
                        : List.of());
    }

    private WaitingFor tryOut(Node node) {
        return rehearsal.get().isSpent()
                ? WaitingFor.turn(UNEXAMINED)
                : rehearsal.get().tryOut(drain, node).waitingFor();
    }

    private WaitingFor whileDraining(Node node, DrainPart part) {
        List<Pod> left = Leavers.on(draft, node, drain.spec());
        String obstacle =
                node.mirrored() ? cluster.get().obstacleOn(node.name()).orElse(null) : null;
        if (obstacle != null || (node.mirrored() && left.isEmpty())) {
            return new WaitingFor(
                    WaitingFor.Reason.Cluster,
                    requireNonNullElse(obstacle, "the cluster has yet to confirm that the node is closed and empty"));
        }
        if (!part.lettingFinish() || left.isEmpty()) {
            return Leavers.describe(left, brakes, draft.caller());
        }
        return drain.spec().weighAt(part).isAfter(draft.now())
                ? new WaitingFor(
                        WaitingFor.Reason.Pods,
                        "%d to go, which may finish until %s"
                                .formatted(
                                        left.size(), drain.spec().finishBy(part).truncatedTo(ChronoUnit.SECONDS)))
                : tryOut(node);
    }

    private @Nullable WaitingFor afterReboot(Node node, DrainPart part) {
        if (!drain.spec().completeOnReboot() || !DrainSteps.wasRebooted(node, part)) {
            return null;
        }
        return new OutOfService(drain, draft.now())
                .newTrouble(node, part)
                .map(taint -> WaitingFor.turn("it was rebooted, and is not in service while it has " + taint))
                .orElse(null);
    }
}
