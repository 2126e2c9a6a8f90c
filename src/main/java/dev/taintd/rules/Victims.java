package dev.taintd.rules;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Pod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The pods that must leave a node so that a more important one fits, chosen as Kubernetes chooses them.
 *
 * @param pods most important first; empty when pods that are already stopping will free enough
 * @param violations how many of them a disruption budget would protect
 */
public record Victims(Host host, List<Pod> pods, int violations) {

    private static final Comparator<Pod> MOST_IMPORTANT_FIRST =
            Comparator.comparingInt((Pod pod) -> pod.spec().rank()).reversed().thenComparing(Victims::started);

    /** The node that suffers least comes first. */
    public static final Comparator<Victims> LEAST_HARM_FIRST = Comparator.comparingInt(Victims::violations)
            .thenComparingLong(victims -> victims.pods.isEmpty()
                    ? Long.MIN_VALUE
                    : victims.pods.get(0).spec().rank())
            .thenComparingLong(victims -> victims.pods.stream()
                    .mapToLong(pod -> pod.spec().rank() + (1L << 31))
                    .sum())
            .thenComparingInt(victims -> victims.pods.size())
            .thenComparing(
                    victims -> victims.pods.isEmpty() ? Instant.MAX : started(victims.pods.get(0)),
                    Comparator.reverseOrder())
            .thenComparing(victims -> victims.host.name());

    /**
     * Takes every less important pod away, then puts back those that can stay.
     *
     * @param protectedAmong which of the given pods their budgets could not spare, if they all left in that order
     */
    public static Optional<Victims> on(
            Host host, List<Pod> occupants, Judge judge, Function<List<Pod>, Set<Pod>> protectedAmong) {
        List<Pod> lower = new ArrayList<>();
        Host emptied = host;
        for (Pod pod : occupants) {
            if (pod.bound()
                    && !pod.mirrored()
                    && pod.spec().rank() < judge.spec().rank()) {
                lower.add(pod);
            } else if (pod.bound()) {
                continue;
            }
            emptied = emptied.plus(Demand.of(pod), -1);
        }
        if (!judge.fits(emptied)) {
            return Optional.empty();
        }
        lower.sort(MOST_IMPORTANT_FIRST);
        Set<Pod> guarded = protectedAmong.apply(lower);
        lower.sort(Comparator.comparing(pod -> !guarded.contains(pod)));

        List<Pod> victims = new ArrayList<>();
        for (Pod pod : lower) {
            Host withPod = emptied.plus(Demand.of(pod), 1);
            if (judge.fits(withPod)) {
                emptied = withPod;
            } else {
                victims.add(pod);
            }
        }
        victims.sort(MOST_IMPORTANT_FIRST);
        return Optional.of(new Victims(
                host, victims, (int) victims.stream().filter(guarded::contains).count()));
    }

    private static Instant started(Pod pod) {
        return requireNonNull(pod.status().boundAt());
    }
}
