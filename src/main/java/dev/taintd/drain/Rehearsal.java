package dev.taintd.drain;

import dev.taintd.access.Caller;
import dev.taintd.budget.BudgetLedger;
import dev.taintd.eviction.Departures;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.placement.Placement;
import dev.taintd.placement.Relocation;
import dev.taintd.rules.Host;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tries nodes out on a copy of the fleet: may their pods leave, and where would they land? The pods that drains have
 * already set moving are placed first, so that no room is promised twice.
 */
final class Rehearsal {

    enum Verdict {
        FREE,
        /** A group would land on nodes that are still to be drained, and so restart again. */
        CHASES_GROUP,
        /** A budget objects, and the drain may force it. */
        FORCES_BUDGET,
        BLOCKED
    }

    /**
     * @param leaving the pods that taking the node sets moving, their groups included
     * @param homeless the members of a group for which the finished nodes have no room, whichever of its nodes is taken
     */
    record Trial(
            Verdict verdict,
            WaitingFor waitingFor,
            List<Pod> leaving,
            List<Pod> homeless,
            Fleet after,
            Map<String, Relocation.Landing> landings) {}

    static final int MAX_MOVING = 5000;
    private static final int MAX_TRIALS = 500;

    /** Pods times nodes. */
    private static final long MAX_JUDGED = 5_000_000;

    private final Draft draft;
    private final Caller reader;
    private final Placement placement;
    private final BudgetLedger ledger;
    private final Set<String> moving = new HashSet<>();

    /** By uid, the replacements that have been given room. */
    private final Map<String, Pod> promised = new HashMap<>();

    private Fleet fleet;
    private final boolean countsReplacements;
    private int trials;
    private long judged;

    /**
     * @param draft one that is thrown away
     * @param evicted the pods that have gone, and whose replacements still need room
     */
    Rehearsal(Draft draft, Placement placement, BudgetLedger ledger, List<Pod> evicted) {
        this.draft = draft;
        this.reader = draft.caller();
        this.placement = placement;
        this.ledger = ledger;
        this.fleet = draft.fleet().fork();
        List<Pod> underWay = new ArrayList<>();
        for (Host host : draft.fleet().hosts()) {
            for (DrainPart part : host.node().drains()) {
                if (part.state().closed()) {
                    fleet.setNode(host.name(), null);
                    Drain drain =
                            draft.fleet().find(Drain.KIND, Ref.of(part.drain())).orElse(null);
                    if (drain != null && part.evicts() && moving.size() <= MAX_MOVING) {
                        underWay.addAll(startMoving(withGroups(Leavers.on(draft, host.node(), drain.spec()))));
                    }
                }
            }
        }
        underWay.addAll(evicted);
        countsReplacements = !evicted.isEmpty();
        promise(new Relocation(placement, draft, fleet).move(underWay, pod -> draft.now()));
    }

    /** Whether it keeps room for the replacements of evicted pods. It stops doing so by time alone. */
    boolean countsReplacements() {
        return countsReplacements;
    }

    /** Whether it has done one pass's or one request's share. */
    boolean isSpent() {
        return trials >= MAX_TRIALS || judged >= MAX_JUDGED || (trials > 0 && draft.hasLoadedItsShare());
    }

    /** Changes nothing. */
    Trial tryOut(Drain drain, Node node) {
        trials++;
        List<Pod> leaving = withGroups(Leavers.on(draft, node, drain.spec()));
        if (!leaving.isEmpty() && moving.size() > MAX_MOVING) {
            return blocked(WaitingFor.turn("more than " + MAX_MOVING + " pods are on the move already"), List.of());
        }
        WaitingFor budget = budgetObjection(leaving);
        if (budget != null && drain.spec().forceAfterSeconds() == null) {
            return blocked(budget, List.of());
        }
        List<Pod> movers = Stream.concat(
                        leaving.stream(),
                        promised.values().stream().filter(pod -> node.name().equals(pod.occupiedNode())))
                .toList();
        judged += (long) movers.size() * fleet.hosts().size();
        Fleet after = fleet.fork();
        after.setNode(node.name(), null);
        Map<String, Relocation.Landing> landings =
                new Relocation(placement, draft, after).move(movers, pod -> draft.now());
        Function<Pod, Relocation.Landing> landing = pod -> landings.getOrDefault(pod.uid(), Relocation.Landing.NONE);

        Pod stranded = movers.stream()
                .filter(pod -> landing.apply(pod).stranded() != null)
                .findFirst()
                .orElse(null);
        if (stranded != null && !drain.spec().allowStranded()) {
            return blocked(
                    new WaitingFor(
                            WaitingFor.Reason.Room,
                            (leaving.contains(stranded) ? "" : "its room is kept for the pods of other nodes, and ")
                                    + Leavers.name(stranded, reader) + " fits nowhere else"
                                    + (Leavers.isVisible(stranded, reader)
                                            ? ": " + landing.apply(stranded).stranded()
                                            : "")),
                    groupOf(stranded, leaving));
        }
        if (budget != null) {
            return new Trial(Verdict.FORCES_BUDGET, budget, leaving, List.of(), after, landings);
        }
        return leaving.stream()
                .filter(pod -> pod.group() != null
                        && isWaiting(drain, landing.apply(pod).node()))
                .findFirst()
                .map(pod -> new Trial(
                        Verdict.CHASES_GROUP,
                        WaitingFor.turn("the group of " + Leavers.name(pod, reader)
                                + " would land on nodes that are still to be drained, so others go first"),
                        leaving,
                        groupOf(pod, leaving),
                        after,
                        landings))
                .orElseGet(() ->
                        new Trial(Verdict.FREE, WaitingFor.turn("it is next"), leaving, List.of(), after, landings));
    }

    /** For the latest trial only. */
    void accept(Trial trial) {
        fleet = trial.after();
        startMoving(trial.leaving());
        promise(trial.landings());
    }

    private Trial blocked(WaitingFor why, List<Pod> homeless) {
        return new Trial(Verdict.BLOCKED, why, List.of(), homeless, fleet, Map.of());
    }

    private static List<Pod> groupOf(Pod member, List<Pod> pods) {
        Ref group = member.group();
        return group == null
                ? List.of()
                : pods.stream().filter(pod -> group.equals(pod.group())).toList();
    }

    /** Each pod or group is asked about alone: the evictor lets them go one after another, as replacements get ready. */
    private @Nullable WaitingFor budgetObjection(List<Pod> leaving) {
        return Departures.units(leaving).stream()
                .flatMap(unit -> ledger.objection(unit).stream()
                        .map(objection -> Leavers.name(unit.get(0), reader) + " may not leave"
                                + (Leavers.isVisible(unit.get(0), reader) ? ". " + objection.detail() : "")))
                .findFirst()
                .map(detail -> new WaitingFor(WaitingFor.Reason.Budget, detail))
                .orElse(null);
    }

    /** The bound ones that are not moving yet, and their groups. */
    private List<Pod> withGroups(List<Pod> leavers) {
        return Departures.units(leavers.stream()
                        .filter(pod -> pod.bound() && !moving.contains(pod.uid()))
                        .toList())
                .stream()
                .flatMap(unit -> Departures.unit(draft, unit.get(0)).stream())
                .filter(pod -> !moving.contains(pod.uid()))
                .toList();
    }

    private List<Pod> startMoving(List<Pod> pods) {
        pods.forEach(pod -> moving.add(pod.uid()));
        ledger.supposeGone(pods);
        return pods;
    }

    private void promise(Map<String, Relocation.Landing> landings) {
        landings.forEach((uid, landing) -> promised.compute(uid, (same, earlier) -> landing.replacement()));
    }

    private boolean isWaiting(Drain drain, @Nullable String node) {
        return node != null
                && draft.fleet()
                        .node(node)
                        .map(drain::partOf)
                        .filter(part -> part.state() == DrainPart.State.Waiting)
                        .isPresent();
    }
}
