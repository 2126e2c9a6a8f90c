package dev.taintd.ops.metrics;

import dev.taintd.backlog.Backlog;
import dev.taintd.budget.BudgetService;
import dev.taintd.drain.Drain;
import dev.taintd.drain.DrainStatus;
import dev.taintd.drain.Progress;
import dev.taintd.eviction.Brakes;
import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldBack;
import dev.taintd.model.HeldBy;
import dev.taintd.model.Pod;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodCounts;
import dev.taintd.store.pod.PodQueries;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/**
 * The fleet in numbers, at one moment.
 *
 * @param held the pods past their deadline that a brake holds back
 * @param tainted how many nodes have a taint in force, by effect
 */
record Sample(
        PodCounts.Totals pods,
        Map<HeldBy, Long> held,
        int nodes,
        Map<Effect, Long> tainted,
        boolean paused,
        Drains drains,
        long failedFollowUps) {

    /** @param idle the longest that a drain has gone without a step which it could have taken */
    record Drains(Map<DrainStatus.Phase, Long> byPhase, Map<DrainPart.State, Long> nodes, Duration idle) {
        static Drains of(Fleet fleet, Instant now) {
            Map<DrainStatus.Phase, Long> byPhase = new EnumMap<>(DrainStatus.Phase.class);
            Map<DrainPart.State, Long> nodes = new EnumMap<>(DrainPart.State.class);
            Duration idle = Duration.ZERO;
            for (Drain drain : fleet.all(Drain.KIND)) {
                Progress progress = new Progress(drain, fleet);
                byPhase.merge(progress.phase(), 1L, Long::sum);
                if (progress.phase() != DrainStatus.Phase.Done) {
                    Stream.of(DrainPart.State.values())
                            .forEach(state -> nodes.merge(state, (long) progress.count(state), Long::sum));
                    idle = Collections.max(List.of(idle, progress.idleFor(now)));
                } else {
                    nodes.merge(DrainPart.State.Failed, (long) progress.count(DrainPart.State.Failed), Long::sum);
                }
            }
            return new Drains(byPhase, nodes, idle);
        }
    }

    /** Whatever falls due happens within a second, so only what takes longer is late. */
    private static final Duration ON_TIME = Duration.ofSeconds(1);

    private static final int MAX_EXAMINED = 1000;

    static Sample of(Draft draft, PodQueries queries, PodCounts counts, BudgetService budgets, Backlog backlog) {
        Instant late = draft.now().minus(ON_TIME);
        PodCounts.Totals totals = counts.totals(late);
        List<String> oldest = totals.overdue() == 0
                ? List.of()
                : queries.due(late, PodQueries.DeadlineKey.START, PodQueries.DeadlineKey.END, MAX_EXAMINED).stream()
                        .map(PodQueries.DeadlineKey::uid)
                        .toList();
        return new Sample(
                totals,
                held(readable(draft, oldest), totals.overdue(), new Brakes(draft, budgets)),
                draft.fleet().hosts().size(),
                tainted(draft),
                EvictionPolicy.of(draft.fleet()).paused(),
                Drains.of(draft.fleet(), draft.now()),
                backlog.countFailed());
    }

    /** Late, and no brake explains it. */
    long overdue() {
        return pods.overdue() - held.values().stream().mapToLong(count -> count).sum();
    }

    /** Behind a pod that cannot be read, they all count as overdue, which raises the alert. */
    private static List<Pod> readable(Draft draft, List<String> uids) {
        try {
            return draft.pods().withUids(uids);
        } catch (JacksonException unreadable) {
            return List.of();
        }
    }

    /** To bound the cost, the last pod that is examined stands for all those behind it. */
    private static Map<HeldBy, Long> held(List<Pod> oldest, long late, Brakes brakes) {
        Map<HeldBy, Long> held = new EnumMap<>(HeldBy.class);
        for (int index = 0; index < oldest.size(); index++) {
            HeldBack brake = brakes.holding(oldest.get(index));
            if (brake != null) {
                held.merge(brake.by(), index == oldest.size() - 1 ? late - index : 1, Long::sum);
            }
        }
        return held;
    }

    private static Map<Effect, Long> tainted(Draft draft) {
        return draft.fleet()
                .nodes()
                .flatMap(node -> node.taints().stream()
                        .filter(held -> held.inForceAt(draft.now()))
                        .map(held -> held.taint().effect())
                        .distinct())
                .collect(Collectors.groupingBy(effect -> effect, Collectors.counting()));
    }
}
