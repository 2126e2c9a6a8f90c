package dev.taintd.pod;

import dev.taintd.budget.BudgetService;
import dev.taintd.eviction.Brakes;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Warning;
import dev.taintd.placement.Placement;
import dev.taintd.rules.Warnings;
import dev.taintd.store.draft.Draft;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.stereotype.Service;

@Service
public class PodViews {

    private final BudgetService budgets;
    private final Placement placement;

    PodViews(BudgetService budgets, Placement placement) {
        this.placement = placement;
        this.budgets = budgets;
    }

    public PodView show(Draft draft, Pod pod) {
        return prepare(draft, List.of(pod)).get().get(0);
    }

    /** Asks the database now. The rest, which needs only the draft's fleet, waits for the result to be called. */
    public Supplier<List<PodView>> prepare(Draft draft, List<Pod> pods) {
        Brakes brakes = new Brakes(draft, budgets);
        List<Pod> current = pods.stream()
                .map(pod -> pod.withStatus(pod.status().withHeldBack(brakes.holding(pod))))
                .toList();
        IdentityHashMap<PodSpec, String> reasons = new IdentityHashMap<>();
        IdentityHashMap<PodSpec, List<Warning>> warnings = new IdentityHashMap<>();
        return () -> current.stream()
                .map(pod -> new PodView(
                        pod,
                        pod.pending() ? pendingReason(draft, pod, reasons) : null,
                        warnings.computeIfAbsent(pod.spec(), spec -> Warnings.about(spec.tolerations()))))
                .toList();
    }

    private String pendingReason(Draft draft, Pod pod, IdentityHashMap<PodSpec, String> bySpec) {
        Supplier<String> reason = () -> placement.pendingReason(pod, draft.fleet(), draft.now());
        return pod.status().nominatedNodeName() != null
                ? reason.get()
                : bySpec.computeIfAbsent(pod.spec(), spec -> reason.get());
    }
}
