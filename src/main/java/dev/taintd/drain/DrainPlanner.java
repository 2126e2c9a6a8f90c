package dev.taintd.drain;

import dev.taintd.budget.BudgetService;
import dev.taintd.cluster.ClusterSettings;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Warning;
import dev.taintd.placement.Placement;
import dev.taintd.problem.ProblemException;
import dev.taintd.rules.Host;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.jdbc.Chunks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Says what a new drain would cost and what would block it. It works on a preview, never in the lane. */
@Service
class DrainPlanner {

    /** @param forecast null if it is left out */
    record Plan(List<Warning> warnings, @Nullable DrainForecast forecast) {}

    static final int MAX_NODES = 1000;
    private static final int MAX_PODS = 10_000;
    private static final Duration MAX_TIME = Duration.ofSeconds(10);
    private static final int MAX_GROUPS_NAMED = 20;
    private static final int NODES_PER_QUERY = 10;

    private final DrainHolds holds;
    private final Rehearsals rehearsals;
    private final Placement placement;
    private final BudgetService budgets;
    private final ClusterSettings cluster;

    DrainPlanner(
            DrainHolds holds,
            Rehearsals rehearsals,
            Placement placement,
            BudgetService budgets,
            ClusterSettings cluster) {
        this.holds = holds;
        this.rehearsals = rehearsals;
        this.placement = placement;
        this.budgets = budgets;
        this.cluster = cluster;
    }

    /** @param draft one that is thrown away, in which the drain has just been created */
    Plan plan(Draft draft, Drain drain) {
        // A large drain has left its holds to the backlog, which a preview does not have.
        new Progress(drain, draft.fleet())
                .hosts()
                .forEach(host ->
                        draft.fleet().setNode(host.name(), holds.adjust(draft.fleet(), host.node(), draft.now())));
        List<Host> waiting = new Progress(drain, draft.fleet())
                .in(DrainPart.State.Waiting).stream().map(Progress.Member::host).toList();
        boolean fits = waiting.size() <= MAX_NODES
                && waiting.stream().mapToLong(host -> host.usage().pods()).sum() <= MAX_PODS
                && fetch(draft, waiting);
        List<Warning> warnings = new ArrayList<>(
                DrainWarnings.about(drain, draft, rehearsals.on(draft).get(), cluster));
        if (!fits) {
            return without(
                    warnings,
                    "it covers at most %d nodes with %d pods of ordinary size".formatted(MAX_NODES, MAX_PODS));
        }
        long began = System.nanoTime();
        try {
            return new DrainPlayback(draft, drain, holds, rehearsals, placement, budgets.ledger(draft))
                    .play(() -> System.nanoTime() - began < MAX_TIME.toNanos())
                    .map(forecast -> with(warnings, forecast))
                    .orElseGet(
                            () -> without(warnings, "it takes more than " + MAX_TIME.toSeconds() + " s to work out"));
        } catch (ProblemException tooLarge) {
            return without(warnings, tooLarge.detail());
        }
    }

    /** False if their pods are more than a request may load. */
    private static boolean fetch(Draft draft, List<Host> hosts) {
        for (List<Host> some : Chunks.of(hosts, NODES_PER_QUERY)) {
            if (draft.hasLoadedItsShare()) {
                return false;
            }
            draft.pods().fetchNodes(some.stream().map(Host::name).toList());
        }
        return true;
    }

    private static Plan with(List<Warning> warnings, DrainForecast forecast) {
        forecast.restarts().stream()
                .filter(restart -> restart.times() > 1)
                .limit(MAX_GROUPS_NAMED)
                .forEach(restart -> warnings.add(new Warning(
                        Warning.Code.GroupRestarts,
                        "the group %s/%s would restart %d times, as too few finished nodes have room for it; spare nodes would help"
                                .formatted(restart.namespace(), restart.group(), restart.times()))));
        return new Plan(warnings, forecast);
    }

    private static Plan without(List<Warning> warnings, String why) {
        warnings.add(new Warning(Warning.Code.NotEvaluated, "the forecast is left out: " + why));
        return new Plan(warnings, null);
    }
}
