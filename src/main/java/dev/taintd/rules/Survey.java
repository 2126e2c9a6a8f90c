package dev.taintd.rules;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** One pod judged against many nodes: which take it, and what blocks the others. */
public final class Survey {

    public record BlockedNodes(@JsonUnwrapped Blocker blocker, int nodes) {}

    /** @param distance how many causes block the node, plus UNSELECTED if the pod does not even select it */
    private record Miss(Host host, int distance) {}

    private static final class Tally {
        final Blocker blocker;
        int nodes;

        /** Of the nearest miss that it has a part in. */
        int distance = Integer.MAX_VALUE;

        Tally(Blocker blocker) {
            this.blocker = blocker;
        }
    }

    private static final int MAX_IN_SUMMARY = 20;
    private static final int UNSELECTED = 1 << 20;
    private static final Comparator<Tally> WIDEST_FIRST = (one, other) -> other.nodes - one.nodes;
    private static final Comparator<Tally> NEAREST_FIRST =
            Comparator.comparingInt((Tally tally) -> tally.distance).thenComparing(WIDEST_FIRST);

    private final Judge judge;
    private final List<Host> fitting = new ArrayList<>();
    private final List<Miss> misses = new ArrayList<>();
    private final Map<Blocker, Tally> tallies = new LinkedHashMap<>();

    /** Nodes share their blockers, and finding one by identity is far quicker than comparing it. */
    private final IdentityHashMap<Blocker, Tally> talliesByIdentity = new IdentityHashMap<>();

    /** @param hosts in name order */
    public Survey(Judge judge, List<Host> hosts) {
        this.judge = judge;
        hosts.forEach(this::add);
    }

    public int total() {
        return fitting.size() + misses.size();
    }

    public int schedulable() {
        return fitting.size();
    }

    /** The widest first. If there are too many, those of the nearest misses are the ones worth keeping. */
    public List<BlockedNodes> blockers(int most) {
        return tallies.values().stream()
                .sorted(NEAREST_FIRST)
                .limit(most)
                .sorted(WIDEST_FIRST)
                .map(tally -> new BlockedNodes(tally.blocker, tally.nodes))
                .toList();
    }

    /** The first verdicts: the ranking, then the other nodes with the nearest miss first. */
    public List<Verdict> verdicts(ResourceScoring scoring, int limit) {
        List<Verdict> verdicts = new ArrayList<>();
        Ranking.score(judge, fitting, scoring).stream()
                .sorted(Ranking.BY_MERIT)
                .limit(limit)
                .forEach(ranked -> verdicts.add(Verdict.of(judge, ranked.host(), ranked.score())));
        if (verdicts.size() < limit) {
            misses.stream()
                    .sorted(Comparator.comparingInt(Miss::distance))
                    .limit(limit - verdicts.size())
                    .forEach(miss -> verdicts.add(Verdict.of(judge, miss.host(), 0)));
        }
        return verdicts;
    }

    /** In one sentence, the cause of the nearest miss first. */
    public String summary() {
        String available = schedulable() + "/" + total() + " nodes are available";
        if (total() == 0) {
            return available + ": no nodes available to schedule pods.";
        }
        StringJoiner summary = new StringJoiner(", ", available + ": ", ".").setEmptyValue(available + ".");
        tallies.values().stream()
                .sorted(NEAREST_FIRST)
                .limit(MAX_IN_SUMMARY)
                .forEach(tally -> summary.add(tally.nodes + " " + tally.blocker.phrase()));
        if (tallies.size() > MAX_IN_SUMMARY) {
            summary.add("and " + (tallies.size() - MAX_IN_SUMMARY) + " more causes");
        }
        return summary.toString();
    }

    private void add(Host host) {
        List<Blocker> found = judge.blockers(host);
        if (found.isEmpty()) {
            fitting.add(host);
            return;
        }
        int distance = found.size() + (judge.selects(host) ? 0 : UNSELECTED);
        misses.add(new Miss(host, distance));
        for (Blocker blocker : found) {
            Tally tally = tallyOf(blocker);
            tally.nodes++;
            // What else is wrong with a node that the pod does not select matters least.
            tally.distance = Math.min(tally.distance, blocker.isSelection() ? UNSELECTED : distance);
        }
    }

    private Tally tallyOf(Blocker blocker) {
        Tally tally = talliesByIdentity.get(blocker);
        if (tally == null) {
            tally = tallies.computeIfAbsent(blocker, Tally::new);
            talliesByIdentity.put(blocker, tally);
        }
        return tally;
    }
}
