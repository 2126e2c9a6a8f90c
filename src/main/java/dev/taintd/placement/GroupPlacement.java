package dev.taintd.placement;

import dev.taintd.budget.BudgetService;
import dev.taintd.eviction.Deadlines;
import dev.taintd.eviction.Departures;
import dev.taintd.model.Pod;
import dev.taintd.rules.Host;
import dev.taintd.rules.Seats;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.draft.TurnLimits;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodEvent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Places a group whole or not at all. It seats the members on a copy of the fleet, and only then evicts or binds. A
 * large group is seated outside the lane first, and its turn only checks each seat.
 */
@Service
class GroupPlacement {

    /** Fewer than for a single pod, because every member may preempt. */
    private static final int NODES_COMPARED = 10;

    private final Placement placement;
    private final Preemption preemption;
    private final BudgetService budgets;
    private final Deadlines deadlines;
    private final TurnLimits limits;

    GroupPlacement(
            Placement placement, Preemption preemption, BudgetService budgets, Deadlines deadlines, TurnLimits limits) {
        this.placement = placement;
        this.preemption = preemption;
        this.budgets = budgets;
        this.deadlines = deadlines;
        this.limits = limits;
    }

    /** Whether this pod's group needs a {@link #plan}, because a turn could not search the fleet for each member. */
    boolean needsPlan(Pod pod, Fleet fleet) {
        Integer size = pod.spec().groupSize();
        return size != null && !limits.allowsPlacing(size, fleet.hosts().size());
    }

    /** @return each member's node, by uid; empty if the group does not fit */
    Map<String, String> plan(Draft draft, PendingGroup group) {
        Seating seating = seating(draft, group, Integer.MAX_VALUE);
        for (Pod member : inOrder(draft, group)) {
            seating.seat(member, Placement.openTo(member, seating.fleet(), Placement.ANY_NODE));
        }
        return seating.isEnough()
                ? seating.seats().stream()
                        .collect(Collectors.toMap(seat -> seat.member().uid(), Seating.Seat::node))
                : Map.of();
    }

    /** @param plan the node to try first for each member, by uid */
    void place(Draft draft, PendingGroup group, Predicate<Host> allowed, Map<String, String> plan) {
        Seating seating = seating(draft, group, Preemption.MAX_EXAMINED_IN_TURN);
        draft.pods()
                .fetchNodes(plan.values().stream()
                        .filter(node -> draft.fleet()
                                .host(node)
                                .filter(host -> host.usage().lowestPriority() < group.highestPriority())
                                .isPresent())
                        .toList());
        int searches = 0;
        for (Pod member : inOrder(draft, group)) {
            Fleet fleet = seating.fleet();
            List<Host> planned = Stream.ofNullable(plan.get(member.uid()))
                    .flatMap(node -> fleet.host(node).stream())
                    .filter(host -> allowed.test(host)
                            && !fleet.waiting().closedTo(member).contains(host.name()))
                    .toList();
            if ((planned.isEmpty() || !seating.seat(member, planned))
                    && draft.limits().allowsPlacing(++searches, fleet.hosts().size())) {
                seating.seat(member, Placement.openTo(member, fleet, allowed));
            }
        }
        if (seating.isEnough()) {
            carryOut(draft, seating);
        } else {
            withdraw(draft, group);
        }
    }

    /** Gives up the nodes that were kept for it. */
    void withdraw(Draft draft, PendingGroup group) {
        group.members().forEach(member -> nominate(draft, member, null));
    }

    private Seating seating(Draft draft, PendingGroup group, int maxExamined) {
        return new Seating(
                draft,
                group,
                placement.scoring(),
                new VictimSearch(draft, budgets.ledger(draft), NODES_COMPARED, maxExamined));
    }

    /** The members in the order of seating; none if a quick count shows that too few can fit. */
    private static List<Pod> inOrder(Draft draft, PendingGroup group) {
        if (group.members().size() < group.needed()) {
            return List.of();
        }
        Seats atMost = new Seats(group.members(), draft.fleet().hosts(), draft.now(), true);
        return atMost.total() < group.needed() ? List.of() : atMost.hardestFirst();
    }

    private void carryOut(Draft draft, Seating seating) {
        List<Seating.Seat> seats = seating.seats();
        seats.forEach(seat -> preemption.evict(draft, seat.member(), seat.victims()));
        Set<String> nodes = seats.stream().map(Seating.Seat::node).collect(Collectors.toSet());
        boolean awaitsStops = seating.displaced().stream()
                .flatMap(pod -> draft.pods().latest(pod).stream())
                .anyMatch(pod -> nodes.contains(pod.occupiedNode()));
        if (awaitsStops) {
            seats.forEach(seat -> nominate(draft, seat.member(), seat.node()));
        } else {
            Departures.units(seats.stream()
                            .map(seat -> seat.member()
                                    .withStatus(seat.member().status().bound(seat.node(), seat.devices(), draft.now())))
                            .toList())
                    .forEach(unit -> deadlines.save(draft, unit, PodEvent.BOUND));
        }
    }

    private static void nominate(Draft draft, Pod member, @Nullable String node) {
        if (!Objects.equals(node, member.status().nominatedNodeName())) {
            draft.save(member.withStatus(member.status().nominating(node)), PodEvent.UPDATED);
        }
    }
}
