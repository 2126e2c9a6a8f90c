package dev.taintd.rules;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Scores a node's room from 0 to 100, with Kubernetes' integer arithmetic.
 *
 * @param shape null for LeastAllocated
 */
public record ResourceScoring(@Nullable ScoringCurve shape, List<Weight> weights) {

    public record Weight(String resource, int weight) {}

    /** One resource that counts for a pod, and how much of it the pod adds. */
    private record Part(String resource, int weight, long wanted) {}

    /** Works out once what is the same for every node. */
    ToIntFunction<Host> forPod(Map<String, Long> amounts) {
        Part[] parts = weights.stream()
                .filter(weighted -> amounts.containsKey(weighted.resource()) || !isExtended(weighted.resource()))
                .map(weighted -> new Part(
                        weighted.resource().intern(),
                        weighted.weight(),
                        amounts.getOrDefault(weighted.resource(), Room.nominalRequest(weighted.resource()))))
                .toArray(Part[]::new);
        return host -> score(host, parts);
    }

    private int score(Host host, Part[] parts) {
        int sum = 0;
        int totalWeight = 0;
        for (Part part : parts) {
            Room room = host.room(part.resource());
            if (room.capacity() == 0) {
                continue;
            }
            long requested = Math.min(room.capacity(), Room.cappedSum(room.scored(), part.wanted()));
            int score = shape == null
                    ? percent(room.capacity() - requested, room.capacity())
                    : shape.scoreAt(percent(requested, room.capacity()));
            if (shape == null || score > 0) {
                sum += score * part.weight();
                totalWeight += part.weight();
            }
        }
        if (totalWeight == 0) {
            return 0;
        }
        return shape == null ? sum / totalWeight : (2 * sum + totalWeight) / (2 * totalWeight);
    }

    /** Such as nvidia.com/gpu. It counts in a score only for pods that ask for it. */
    public static boolean isExtended(String resource) {
        return resource.contains("/") && !resource.contains("kubernetes.io/") && !resource.startsWith("requests.");
    }

    private static int percent(long part, long whole) {
        return part <= Long.MAX_VALUE / 100
                ? (int) (part * 100 / whole)
                : BigInteger.valueOf(part)
                        .multiply(BigInteger.valueOf(100))
                        .divide(BigInteger.valueOf(whole))
                        .intValue();
    }
}
