package dev.taintd.rules;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PreemptionPolicy;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** How many members of a group some nodes could take at most. It is exact when the members are alike, and quick. */
public final class Seats {

    private final Map<PodSpec, List<Pod>> alike;
    private final Map<PodSpec, Integer> seats = new HashMap<>();

    /** @param preempting counts the room of less important pods as free */
    public Seats(List<Pod> members, List<Host> hosts, Instant now, boolean preempting) {
        alike = members.stream().collect(Collectors.groupingBy(Pod::spec, LinkedHashMap::new, Collectors.toList()));
        alike.forEach((spec, pods) -> seats.put(spec, count(pods.get(0), hosts, now, preempting, members.size())));
    }

    public int total() {
        return alike.entrySet().stream()
                .mapToInt(entry -> Math.min(entry.getValue().size(), seatsOf(entry.getKey())))
                .sum();
    }

    /** So that a member which fits anywhere does not take the only node of one that is choosy. */
    public List<Pod> hardestFirst() {
        return alike.entrySet().stream()
                .sorted(Comparator.comparingInt(
                        entry -> seatsOf(entry.getKey()) - entry.getValue().size()))
                .flatMap(entry -> entry.getValue().stream())
                .toList();
    }

    private int seatsOf(PodSpec spec) {
        return requireNonNull(seats.get(spec));
    }

    private static int count(Pod pod, List<Host> hosts, Instant now, boolean preempting, int enough) {
        PodSpec spec = pod.spec();
        Judge judge = new Judge(spec, now);
        int count = 0;
        for (int next = 0; next < hosts.size() && count < enough; next++) {
            Host host = hosts.get(next);
            if (preempting
                    && spec.preemptionPolicy() != PreemptionPolicy.Never
                    && host.usage().lowestPriority() < spec.rank()) {
                host = host.using(host.usage().from(spec.rank()));
            }
            for (; count < enough && judge.fits(host); count++) {
                host = host.plus(
                        Demand.of(pod.withStatus(
                                pod.status().bound(host.name(), requireNonNull(judge.devices(host)), now))),
                        1);
            }
        }
        return count;
    }
}
