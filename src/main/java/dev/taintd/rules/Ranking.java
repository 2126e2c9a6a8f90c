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
        List<Host> fitting = new ArrayList<>();
        for (Host host : hosts) {
            if (judge.fits(host)) {
                fitting.add(host);
            }
        }
        Ranked best = null;
        for (Ranked next : score(judge, fitting, scoring)) {
            if (best == null || BY_MERIT.compare(next, best) < 0) {
                best = next;
            }
        }
        return Optional.ofNullable(best).map(Ranked::host);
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
        ToIntFunction<Host> room = scoring.forPod(judge.amounts());
        List<Ranked> ranked = new ArrayList<>(fitting.size());
        for (int index = 0; index < fitting.size(); index++) {
            Host host = fitting.get(index);
            int score = TAINT_WEIGHT * (100 - 100 * reluctance[index] / mostReluctance)
                    + AFFINITY_WEIGHT * (100 * preference[index] / mostPreference)
                    + (host.keptForGroups() ? ROOM_KEPT_FOR_GROUPS : room.applyAsInt(host));
            ranked.add(new Ranked(host, score, judge.evictAt(host) == null));
        }
        return ranked;
    }
}
