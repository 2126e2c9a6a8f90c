package dev.taintd.rules;

import dev.taintd.model.NodeAffinity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Orders the nodes where a pod may run: those where it may stay first, then by score, then by name. */
public final class Ranking {

    public record Ranked(Host host, int score, boolean stays) {}

    private static final int TAINT_WEIGHT = 3;
    private static final int AFFINITY_WEIGHT = 2;

    /** Below the score of any other node's room, so that pods fill the nodes that are in use first. */
    private static final int ROOM_KEPT_FOR_GROUPS = -1;

    /** Nodes are given in name order and equals keep it, which spares comparing thousands of names. */
    static final Comparator<Ranked> BY_MERIT = (one, other) ->
            one.stays() != other.stays() ? Boolean.compare(other.stays(), one.stays()) : other.score() - one.score();

    private Ranking() {}

    /**
     * The node that an evaluation would list first, if the pod fits anywhere.
     *
     * @param hosts in name order
     */
    public static Optional<Host> best(Judge judge, List<Host> hosts, ResourceScoring scoring) {
        List<Host> fitting = new ArrayList<>(hosts.size());
        for (Host host : hosts) {
            if (judge.fits(host)) {
                fitting.add(host);
            }
        }
        int[] scores = scores(judge, fitting, scoring);
        Ranked best = null;
        for (int index = 0; index < scores.length; index++) {
            // Most nodes cannot win whether or not the pod may stay there, which spares asking.
            if (best == null || !best.stays() || scores[index] > best.score()) {
                Ranked next = ranked(judge, fitting.get(index), scores[index]);
                best = best == null || BY_MERIT.compare(next, best) < 0 ? next : best;
            }
        }
        return Optional.ofNullable(best).map(Ranked::host);
    }

    static List<Ranked> score(Judge judge, List<Host> fitting, ResourceScoring scoring) {
        int[] scores = scores(judge, fitting, scoring);
        List<Ranked> ranked = new ArrayList<>(scores.length);
        for (int index = 0; index < scores.length; index++) {
            ranked.add(ranked(judge, fitting.get(index), scores[index]));
        }
        return ranked;
    }

    private static Ranked ranked(Judge judge, Host host, int score) {
        return new Ranked(host, score, judge.evictAt(host) == null);
    }

    /** Taint and affinity scores are relative to the other nodes that fit. */
    private static int[] scores(Judge judge, List<Host> fitting, ResourceScoring scoring) {
        NodeAffinity affinity = judge.spec().nodeAffinity();
        ToIntFunction<Host> room = scoring.forPod(judge.amounts());
        int[] scores = new int[fitting.size()];
        int[] reluctance = new int[scores.length];
        int[] preference = new int[scores.length];
        int mostReluctance = 1;
        int mostPreference = 1;
        for (int index = 0; index < scores.length; index++) {
            Host host = fitting.get(index);
            scores[index] = host.keptForGroups() ? ROOM_KEPT_FOR_GROUPS : room.applyAsInt(host);
            reluctance[index] = judge.taints(host).reluctance();
            preference[index] =
                    affinity == null ? 0 : affinity.preferenceFor(host.node().meta());
            mostReluctance = Math.max(mostReluctance, reluctance[index]);
            mostPreference = Math.max(mostPreference, preference[index]);
        }
        for (int index = 0; index < scores.length; index++) {
            scores[index] += TAINT_WEIGHT * (100 - 100 * reluctance[index] / mostReluctance)
                    + AFFINITY_WEIGHT * (100 * preference[index] / mostPreference);
        }
        return scores;
    }
}
