package dev.taintd.placement;

import static java.util.Objects.requireNonNull;

import dev.taintd.budget.BudgetLedger;
import dev.taintd.budget.BudgetService;
import dev.taintd.eviction.Departures;
import dev.taintd.model.Allocation;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Ranking;
import dev.taintd.rules.Seats;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Places a group whole or not at all. It seats the members on a copy of the fleet, and only then evicts or binds. */
@Service
class GroupPlacement {

    /** Fewer than for a single pod, because every member may preempt. */
    private static final int NODES_COMPARED = 10;

    /** @param victims those that it preempts */
    private record Seat(Pod member, String node, List<Allocation> devices, List<Pod> victims) {}

    private final Placement placement;
    private final Preemption preemption;
    private final BudgetService budgets;

    GroupPlacement(Placement placement, Preemption preemption, BudgetService budgets) {
        this.placement = placement;
        this.preemption = preemption;
        this.budgets = budgets;
    }

    void place(Draft draft, PendingGroup group, Predicate<Host> allowed) {
        Map<String, Pod> displaced = new HashMap<>();
        List<Seat> seats = group.members().size() < group.needed() ? List.of() : seat(draft, group, allowed, displaced);
        if (seats.size() < group.needed()) {
            group.members().forEach(member -> nominate(draft, member, null));
            return;
        }
        seats.forEach(seat -> preemption.evict(draft, seat.member(), seat.victims()));
        Set<String> nodes = seats.stream().map(Seat::node).collect(Collectors.toSet());
        boolean awaitsStops = displaced.values().stream()
                .flatMap(pod -> draft.pods().latest(pod).stream())
                .anyMatch(pod -> nodes.contains(pod.occupiedNode()));
        for (Seat seat : seats) {
            if (awaitsStops) {
                nominate(draft, seat.member(), seat.node());
            } else {
                placement.bind(
                        draft, seat.member(), draft.fleet().host(seat.node()).orElseThrow(), seat.devices());
            }
        }
    }

    /** @param displaced gains, by uid, the pods whose room the seats count on */
    private List<Seat> seat(Draft draft, PendingGroup group, Predicate<Host> allowed, Map<String, Pod> displaced) {
        Seats atMost = new Seats(group.members(), draft.fleet().hosts(), draft.now(), true);
        if (atMost.total() < group.needed()) {
            return List.of();
        }
        Fleet fleet = draft.fleet().fork();
        // A node that is kept for one member must not be closed to the others.
        group.members().forEach(member -> fleet.move(member, null));
        BudgetLedger ledger = budgets.ledger(draft);
        Map<PodSpec, Judge> judges = new HashMap<>();
        List<Seat> seats = new ArrayList<>();
        for (Pod member : atMost.hardestFirst()) {
            draft.keepAlive();
            Judge judge = judges.computeIfAbsent(member.spec(), spec -> new Judge(spec, draft.now()));
            List<Host> hosts = Placement.openTo(member, fleet, allowed);
            Host free = Ranking.best(judge, hosts, placement.scoring()).orElse(null);
            if (free != null) {
                seats.add(take(fleet, member, judge, free.name(), List.of()));
            } else if (seats.size() < group.needed()) {
                Predicate<Pod> movable = pod -> !displaced.containsKey(pod.uid())
                        && !(pod.bound() && Objects.equals(pod.group(), member.group()));
                preemption
                        .leastHarm(draft, ledger, member, judge, hosts, movable, NODES_COMPARED)
                        .ifPresent(victims -> {
                            String node = victims.host().name();
                            Stream.concat(
                                            victims.pods().stream()
                                                    .flatMap(victim -> Departures.unit(draft, victim).stream()),
                                            draft.pods().onNode(node).stream()
                                                    .filter(pod -> pod.status().stopping()))
                                    .filter(pod -> displaced.putIfAbsent(pod.uid(), pod) == null)
                                    .forEachOrdered(pod -> fleet.move(pod, null));
                            seats.add(take(fleet, member, judge, node, victims.pods()));
                        });
            }
        }
        return seats;
    }

    private static Seat take(Fleet fleet, Pod member, Judge judge, String node, List<Pod> victims) {
        List<Allocation> devices = requireNonNull(judge.devices(fleet.host(node).orElseThrow()));
        fleet.move(null, member.withStatus(member.status().bound(node, devices, judge.now())));
        return new Seat(member, node, devices, victims);
    }

    private static void nominate(Draft draft, Pod member, @Nullable String node) {
        if (!Objects.equals(node, member.status().nominatedNodeName())) {
            draft.save(member.withStatus(member.status().nominating(node)), PodEvent.UPDATED);
        }
    }
}
