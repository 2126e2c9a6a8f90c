package dev.taintd.kubernetes.gate;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Caller;
import dev.taintd.budget.BudgetLedger;
import dev.taintd.budget.BudgetService;
import dev.taintd.impact.Forecast;
import dev.taintd.impact.Forecasts;
import dev.taintd.kubernetes.manifest.Notice;
import dev.taintd.model.Exit;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Impact;
import dev.taintd.model.Pod;
import dev.taintd.model.Warning;
import dev.taintd.node.TaintChange;
import dev.taintd.node.TaintService;
import dev.taintd.pod.PodService;
import dev.taintd.store.draft.Draft;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Adds the gate's taints to a draft that is thrown away, and warns of the victims that could not leave in good order. */
@Component
class SupposedTaints {
    record Result(Impact impact, List<Notice> notices) {}

    private static final int MAX_NOTICES_OF_A_KIND = 100;

    private final TaintService taints;
    private final Forecasts forecasts;
    private final BudgetService budgets;
    private final PodService pods;

    SupposedTaints(TaintService taints, Forecasts forecasts, BudgetService budgets, PodService pods) {
        this.taints = taints;
        this.forecasts = forecasts;
        this.budgets = budgets;
        this.pods = pods;
    }

    /** @param reader the warnings name only the pods that it may see */
    Result add(Draft draft, GateOptions options, Caller reader) {
        Predicate<Impact.Affected> visible = victim -> reader.sees(victim.namespace());
        Draft.Savepoint start = draft.savepoint();
        List<HoldRequest> holds = options.addTaints().stream()
                .map(taint -> HoldRequest.of(taint).overwriting())
                .toList();
        taints.change(
                draft,
                new TaintChange(
                        holds, List.of(), List.of(), options.labelSelector(), options.labelSelector() == null, null));
        Forecast forecast = draft.attempt(
                reader, same -> forecasts.of(draft, start, options.guards().needsRelocation()));
        Impact impact = forecast.impact();
        List<Notice> notices = new ArrayList<>(stranded(draft, start, impact, options, visible));
        notices.addAll(overBudget(draft, forecast, visible));
        // The pods that go at once leave their room to the workloads.
        draft.pods()
                .withUids(impact.evictions().stream()
                        .filter(victim -> !requireNonNull(victim.evictAt()).isAfter(draft.now()))
                        .map(Impact.Affected::uid)
                        .toList())
                .forEach(
                        victim -> pods.finish(draft, draft.pods().latest(victim).orElseThrow(), Exit.UNKNOWN));
        return new Result(impact, notices);
    }

    private List<Notice> stranded(
            Draft draft,
            Draft.Savepoint start,
            Impact impact,
            GateOptions options,
            Predicate<Impact.Affected> visible) {
        if (impact.evictions().size() > Forecasts.MAX_RELOCATED) {
            return List.of(notice(
                    impact.evictions().get(0),
                    visible,
                    Warning.Code.NotEvaluated,
                    "the taints have more than " + Forecasts.MAX_RELOCATED
                            + " victims, so none was checked for room elsewhere"));
        }
        Impact relocated = options.guards().needsRelocation()
                ? impact
                : forecasts.of(draft, start, true).impact();
        return relocated.evictions().stream()
                .filter(victim -> victim.stranded() != null)
                .limit(MAX_NOTICES_OF_A_KIND)
                .map(victim -> notice(
                        victim, visible, Warning.Code.Stranded, "once evicted it fits nowhere: " + victim.stranded()))
                .toList();
    }

    /** The taints do not wait for budgets, so this asks as the eviction call would, for one victim after another. */
    private List<Notice> overBudget(Draft draft, Forecast forecast, Predicate<Impact.Affected> visible) {
        BudgetLedger ledger = budgets.ledger(draft);
        List<Notice> notices = new ArrayList<>();
        Iterator<Pod> victimPods = forecast.victimPods().iterator();
        for (Impact.Affected victim : forecast.impact().evictions()) {
            List<Pod> leaving = List.of(victimPods.next());
            ledger.objection(leaving)
                    .ifPresentOrElse(
                            objection -> notices.add(
                                    notice(victim, visible, Warning.Code.BudgetExceeded, objection.detail())),
                            () -> ledger.supposeGone(leaving));
            if (notices.size() == MAX_NOTICES_OF_A_KIND) {
                break;
            }
        }
        return notices;
    }

    private static Notice notice(
            Impact.Affected victim, Predicate<Impact.Affected> visible, Warning.Code code, String detail) {
        return visible.test(victim)
                ? new Notice("Pod", victim.namespace(), victim.name(), code, detail)
                : new Notice("Node", null, victim.nodeName(), code, "this concerns a pod of another namespace");
    }
}
