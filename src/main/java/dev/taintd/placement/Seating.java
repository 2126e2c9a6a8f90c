package dev.taintd.placement;

import static java.util.Objects.requireNonNull;

import dev.taintd.eviction.Departures;
import dev.taintd.model.Allocation;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Ranking;
import dev.taintd.rules.ResourceScoring;
import dev.taintd.rules.Victims;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Seats the members of a group one by one on a copy of the fleet. Nothing is evicted or bound. */
final class Seating {

    /** @param victims those that it preempts */
    record Seat(Pod member, String node, List<Allocation> devices, List<Pod> victims) {}

    private final Draft draft;
    private final PendingGroup group;
    private final ResourceScoring scoring;
    private final VictimSearch search;
    private final Fleet fleet;
    private final Map<PodSpec, Judge> judges = new HashMap<>();
    private final List<Seat> seats = new ArrayList<>();

    /** By uid, the pods whose room the seats count on. */
    private final Map<String, Pod> displaced = new HashMap<>();

    Seating(Draft draft, PendingGroup group, ResourceScoring scoring, VictimSearch search) {
        this.draft = draft;
        this.group = group;
        this.scoring = scoring;
        this.search = search;
        this.fleet = draft.fleet().fork();
        // A node that is kept for one member must not be closed to the others.
        fleet.setWaiting(fleet.waiting().without(group.members()));
    }

    /** With the seats taken so far. */
    Fleet fleet() {
        return fleet;
    }

    List<Seat> seats() {
        return seats;
    }

    Collection<Pod> displaced() {
        return displaced.values();
    }

    boolean isEnough() {
        return seats.size() >= group.needed();
    }

    /** Only the members that the group needs may preempt. */
    boolean seat(Pod member, List<Host> hosts) {
        draft.keepAlive();
        Judge judge = judges.computeIfAbsent(member.spec(), spec -> new Judge(spec, draft.now()));
        Optional<Host> free = Ranking.best(judge, hosts, scoring);
        if (free.isPresent() || isEnough()) {
            free.ifPresent(host -> take(member, judge, host.name(), List.of()));
            return free.isPresent();
        }
        Predicate<Pod> movable =
                pod -> !displaced.containsKey(pod.uid()) && !(pod.bound() && Objects.equals(pod.gang(), member.gang()));
        Optional<Victims> found = search.leastHarm(member, judge, hosts, movable);
        found.ifPresent(victims -> {
            displace(victims);
            take(member, judge, victims.host().name(), victims.pods());
        });
        return found.isPresent();
    }

    private void displace(Victims victims) {
        List<Pod> leaving = Stream.concat(
                        victims.pods().stream().flatMap(victim -> Departures.unit(draft, victim).stream()),
                        draft.pods().onNode(victims.host().name()).stream()
                                .filter(pod -> pod.status().stopping()))
                .filter(pod -> displaced.putIfAbsent(pod.uid(), pod) == null)
                .toList();
        leaving.forEach(pod -> fleet.move(pod, null));
        search.supposeGone(leaving);
    }

    private void take(Pod member, Judge judge, String node, List<Pod> victims) {
        List<Allocation> devices = requireNonNull(judge.devices(fleet.host(node).orElseThrow()));
        fleet.move(null, member.withStatus(member.status().bound(node, devices, judge.now())));
        seats.add(new Seat(member, node, devices, victims));
    }
}
