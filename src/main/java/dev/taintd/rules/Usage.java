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
 * @param priorities how many pods have each priority
 */
public record Usage(int pods, Map<String, Total> requests, Map<Integer, Integer> priorities, Set<DeviceId> devices) {

    public static final Usage NONE = new Usage(0, Map.of(), Map.of(), Set.of());

    /** @param pods how many pods name the resource at all */
    public record Total(BigInteger amount, int pods) {

        static final Total NONE = new Total(BigInteger.ZERO, 0);

        public long capped() {
            return amount.bitLength() < Long.SIZE ? amount.longValue() : Long.MAX_VALUE;
        }
    }

    public Total total(String resource) {
        return requests.getOrDefault(resource, Total.NONE);
    }

    /** @param count how many such pods arrive; negative when they leave */
    public Usage plus(Demand demand, int count) {
        Map<String, Total> newRequests = new HashMap<>(requests);
        demand.amounts().forEach((resource, amount) -> {
            Total total = total(resource);
            BigInteger sum = total.amount().add(BigInteger.valueOf(amount).multiply(BigInteger.valueOf(count)));
            newRequests.put(resource, new Total(sum, total.pods() + count));
        });
        newRequests.values().removeIf(total -> total.pods() == 0);

        Map<Integer, Integer> newPriorities = new HashMap<>(priorities);
        newPriorities.merge(demand.priority(), count, Integer::sum);
        newPriorities.remove(demand.priority(), 0);

        Set<DeviceId> newDevices = new HashSet<>(devices);
        demand.devices().forEach(count > 0 ? newDevices::add : newDevices::remove);
        return new Usage(pods + count, Map.copyOf(newRequests), Map.copyOf(newPriorities), Set.copyOf(newDevices));
    }

    /** The highest possible when there is no pod. */
    public int lowestPriority() {
        return priorities.isEmpty() ? Integer.MAX_VALUE : Collections.min(priorities.keySet());
    }
}
