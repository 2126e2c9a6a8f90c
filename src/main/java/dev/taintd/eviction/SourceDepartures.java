package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.budget.BudgetService;
import dev.taintd.model.Disruption;
import dev.taintd.model.Exit;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Ref;
import dev.taintd.model.SourceEnd;
import dev.taintd.rules.Countdowns;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodEvent;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The one way in which a mirrored pod ends: its source shows it terminating or gone. */
@Service
public class SourceDepartures {

    private final Deadlines deadlines;
    private final BudgetService budgets;
    private final EvictionMetrics metrics;

    SourceDepartures(Deadlines deadlines, BudgetService budgets, EvictionMetrics metrics) {
        this.deadlines = deadlines;
        this.budgets = budgets;
        this.metrics = metrics;
    }

    /** @param pods live mirrored ones, as the draft has them */
    public void end(Draft draft, List<Pod> pods, Function<Pod, SourceEnd> reports) {
        // All causes come first, because a member that has left no longer explains the others of its group.
        Brakes brakes = new Brakes(draft, budgets);
        Map<Ref, Optional<Disruption>> groupCauses = new LinkedHashMap<>();
        Map<String, Disruption> causes = new HashMap<>();
        for (Pod pod : pods.stream().filter(Pod::bound).toList()) {
            SourceEnd report = reports.apply(pod);
            Optional<Disruption> together = pod.group() == null
                    ? Optional.empty()
                    : groupCauses.computeIfAbsent(pod.group(), group -> dueInGroup(draft, brakes, group));
            byTaint(draft, brakes, pod, report)
                    .or(() -> together)
                    .or(() -> Optional.ofNullable(report.reason())
                            .map(reason -> Disruption.of(reason, report.message(), draft.now())))
                    .ifPresent(cause -> causes.put(pod.uid(), cause));
        }
        pods.forEach(
                pod -> end(draft, pod, causes.get(pod.uid()), reports.apply(pod).stopBy()));
        groupCauses.keySet().forEach(group -> deadlines.regroup(draft, group));
    }

    private void end(Draft draft, Pod pod, @Nullable Disruption cause, @Nullable Instant stopBy) {
        PodStatus status = pod.status();
        if (cause != null) {
            draft.save(pod.withStatus(status.evicted(cause, stopBy)), PodEvent.EVICTED);
            draft.afterCommit(() -> metrics.evicted(cause, status.evictAt()));
        } else if (stopBy == null || pod.pending()) {
            draft.save(
                    pod.withStatus(status.ended(draft.now(), Exit.UNKNOWN)),
                    status.stopping() ? PodEvent.STOPPED : PodEvent.FINISHED);
        } else if (!status.stopping()) {
            draft.save(pod.withStatus(status.terminating(stopBy)), PodEvent.FINISHED);
        }
    }

    /** A cluster's own taint manager starts its clock a moment before taintd hears of the taint, and so may be ahead. */
    private static Optional<Disruption> byTaint(Draft draft, Brakes brakes, Pod pod, SourceEnd report) {
        PodStatus status = pod.status();
        Node node = draft.fleet().requireNode(requireNonNull(status.nodeName()));
        boolean byTaintManager = report.reason() == Disruption.Reason.DeletionByTaintManager
                || report.reason() == Disruption.Reason.DeletionByDeviceTaintManager;
        return Optional.ofNullable(Countdowns.soonest(
                        Countdowns.of(pod.spec(), node, status.devices(), status.countdowns(), draft.now())))
                .filter(first -> brakes.isDue(byTaintManager ? first.since() : first.evictAt()))
                .map(first -> TaintDisruptions.of(
                        draft, pod, first, pod.handedOver() && brakes.rule(pod).forced()));
    }

    private static Optional<Disruption> dueInGroup(Draft draft, Brakes brakes, Ref group) {
        return draft.pods().inGroup(group).stream()
                .flatMap(member ->
                        byTaint(draft, brakes, member, SourceEnd.GONE).map(cause -> cause.takingAlong(member)).stream())
                .findFirst();
    }
}
