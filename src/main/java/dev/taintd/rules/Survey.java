package dev.taintd.rules;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** One pod judged against many nodes: which take it, and what blocks the others. */
public final class Survey {

    public record BlockedNodes(@JsonUnwrapped Blocker blocker, int nodes) {}

    private record Miss(Host host, int distance) {}

    private static final int MOST_IN_SUMMARY = 10;

    private final Judge judge;
    private final List<Host> fitting = new ArrayList<>();
    private final List<Miss> misses = new ArrayList<>();
    private final List<BlockedNodes> blockers;

    public Survey(Judge judge, List<Host> hosts) {
        this.judge = judge;
        Map<Blocker, int[]> counts = new LinkedHashMap<>();
        for (Host host : hosts) {
            List<Blocker> found = judge.blockers(host);
            if (found.isEmpty()) {
                fitting.add(host);
            } else {
                misses.add(new Miss(host, found.size()));
            }
            for (Blocker blocker : found) {
                counts.computeIfAbsent(blocker, first -> new int[1])[0]++;
            }
        }
        blockers = counts.entrySet().stream()
                .map(entry -> new BlockedNodes(entry.getKey(), entry.getValue()[0]))
                .sorted(Comparator.comparingInt(BlockedNodes::nodes).reversed())
                .toList();
    }

    public int total() {
        return fitting.size() + misses.size();
    }

    public int schedulable() {
        return fitting.size();
    }

    /** The widest first. */
    public List<BlockedNodes> blockers() {
        return blockers;
    }

    /** The first verdicts: the ranking, then the other nodes with the nearest miss first. */
    public List<Verdict> verdicts(ResourceScoring scoring, int limit) {
        List<Verdict> verdicts = new ArrayList<>();
        Ranking.score(judge, fitting, scoring).stream()
                .sorted(Ranking.BEST_FIRST)
                .limit(limit)
                .forEach(ranked -> verdicts.add(Verdict.of(judge, ranked.host(), ranked.score())));
        if (verdicts.size() < limit) {
            misses.stream()
                    .sorted(Comparator.comparingInt(Miss::distance)
                            .thenComparing(miss -> miss.host().name()))
                    .limit(limit - verdicts.size())
                    .forEach(miss -> verdicts.add(Verdict.of(judge, miss.host(), 0)));
        }
        return verdicts;
    }

    public String summary() {
        String available = schedulable() + "/" + total() + " nodes are available";
        if (total() == 0) {
            return available + ": no nodes available to schedule pods.";
        }
        StringJoiner summary = new StringJoiner(", ", available + ": ", ".").setEmptyValue(available + ".");
        blockers.stream()
                .limit(MOST_IN_SUMMARY)
                .forEach(blocked ->
                        summary.add(blocked.nodes() + " " + blocked.blocker().phrase()));
        if (blockers.size() > MOST_IN_SUMMARY) {
            summary.add("and " + (blockers.size() - MOST_IN_SUMMARY) + " more causes");
        }
        return summary.toString();
    }
}
