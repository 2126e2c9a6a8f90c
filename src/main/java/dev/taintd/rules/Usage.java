package dev.taintd.rules;

import dev.taintd.model.DeviceId;
import java.math.BigInteger;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What all the pods on a node take up. Recorded pods may overfill a node without bound, so the sums cannot overflow.
 *
 * @param requests by resource
 * @param byPriority the same sums for the pods of each priority, which tell whether preemption could help
 */
public record Usage(
        int pods,
        int daemons,
        int grouped,
        Map<String, Total> requests,
        Set<DeviceId> devices,
        Map<Integer, Usage> byPriority) {
    public static final Usage NONE = new Usage(0, 0, 0, Map.of(), Set.of(), Map.of());

    /** @param pods how many pods name the resource at all */
    public record Total(BigInteger amount, int pods) {
        static final Total NONE = new Total(BigInteger.ZERO, 0);

        public long capped() {
            return amount.bitLength() < Long.SIZE ? amount.longValue() : Long.MAX_VALUE;
        }

        Total plus(Total other) {
            return new Total(amount.add(other.amount), pods + other.pods);
        }
    }

    /** Its pods but for the daemons. */
    public int workload() {
        return pods - daemons;
    }

    public Total total(String resource) {
        return requests.getOrDefault(resource, Total.NONE);
    }

    /** @param count how many such pods arrive; negative when they leave */
    public Usage plus(Demand demand, int count) {
        Map<String, Total> amounts = new HashMap<>();
        demand.amounts()
                .forEach((resource, amount) -> amounts.put(
                        resource, new Total(BigInteger.valueOf(amount).multiply(BigInteger.valueOf(count)), count)));
        Usage change = new Usage(
                count,
                demand.daemon() ? count : 0,
                demand.grouped() ? count : 0,
                amounts,
                Set.copyOf(demand.devices()),
                Map.of());
        Map<Integer, Usage> levels = new HashMap<>(byPriority);
        levels.put(
                demand.priority(), levels.getOrDefault(demand.priority(), NONE).sum(change));
        levels.values().removeIf(level -> level.pods == 0);
        Usage all = levels.size() == 1 ? levels.values().iterator().next() : sum(change);
        return new Usage(all.pods, all.daemons, all.grouped, all.requests, all.devices, Map.copyOf(levels));
    }

    /** The sums of the pods that have at least this priority. */
    public Usage from(int priority) {
        return byPriority.entrySet().stream()
                .filter(level -> level.getKey() >= priority)
                .map(Map.Entry::getValue)
                .reduce(Usage::sum)
                .orElse(NONE);
    }

    /** The highest possible when there is no pod. */
    public int lowestPriority() {
        return byPriority.isEmpty() ? Integer.MAX_VALUE : Collections.min(byPriority.keySet());
    }

    private Usage sum(Usage change) {
        Map<String, Total> totals = new HashMap<>(requests);
        change.requests.forEach((resource, total) -> totals.merge(resource, total, Total::plus));
        totals.values().removeIf(total -> total.pods() == 0);
        Set<DeviceId> held = new HashSet<>(devices);
        change.devices.forEach(change.pods > 0 ? held::add : held::remove);
        return new Usage(
                pods + change.pods,
                daemons + change.daemons,
                grouped + change.grouped,
                Map.copyOf(totals),
                Set.copyOf(held),
                Map.of());
    }
}
