package dev.taintd.rules;

import dev.taintd.model.NodeAffinity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Orders the nodes where a pod may run: those where it may stay first, then by score, then by name. */
public final class Ranking {

    public record Ranked(Host host, int score, boolean stays) {}

    private static final int TAINT_WEIGHT = 3;
    private static final int AFFINITY_WEIGHT = 2;

    static final Comparator<Ranked> BEST_FIRST = (one, other) -> {
        if (one.stays() != other.stays()) {
            return one.stays() ? -1 : 1;
        }
        return one.score() != other.score()
                ? other.score() - one.score()
                : one.host().name().compareTo(other.host().name());
    };

    private Ranking() {}

    /** The node that an evaluation would list first, if the pod fits anywhere. */
    public static Optional<Host> best(Judge judge, List<Host> hosts, ResourceScoring scoring) {
        List<Host> fitting = new ArrayList<>();
        for (Host host : hosts) {
            if (judge.fits(host)) {
                fitting.add(host);
            }
        }
        return fitting.isEmpty()
                ? Optional.empty()
                : Optional.of(Collections.min(score(judge, fitting, scoring), BEST_FIRST)
                        .host());
    }

    /** Taint and affinity scores are relative to the other nodes that fit. */
    static List<Ranked> score(Judge judge, List<Host> fitting, ResourceScoring scoring) {
        NodeAffinity affinity = judge.spec().nodeAffinity();
        int[] reluctance = new int[fitting.size()];
        int[] preference = new int[fitting.size()];
        int mostReluctance = 1;
        int mostPreference = 1;
        for (int index = 0; index < fitting.size(); index++) {
            Host host = fitting.get(index);
            reluctance[index] = judge.taints(host).reluctance();
            preference[index] =
                    affinity == null ? 0 : affinity.preferenceFor(host.node().meta());
            mostReluctance = Math.max(mostReluctance, reluctance[index]);
            mostPreference = Math.max(mostPreference, preference[index]);
        }
        List<Ranked> ranked = new ArrayList<>(fitting.size());
        for (int index = 0; index < fitting.size(); index++) {
            Host host = fitting.get(index);
            int score = TAINT_WEIGHT * (100 - 100 * reluctance[index] / mostReluctance)
                    + AFFINITY_WEIGHT * (100 * preference[index] / mostPreference)
                    + scoring.score(host, judge.amounts());
            ranked.add(new Ranked(host, score, judge.evictAt(host) == null));
        }
        return ranked;
    }
}
