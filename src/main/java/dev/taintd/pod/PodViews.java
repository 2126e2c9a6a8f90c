package dev.taintd.pod;

import dev.taintd.budget.BudgetService;
import dev.taintd.eviction.Brakes;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.placement.PendingGroup;
import dev.taintd.placement.Placement;
import dev.taintd.rules.Warnings;
import dev.taintd.store.draft.Draft;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        Map<Ref, Optional<PendingGroup>> groups = new HashMap<>();
        pods.stream()
                .filter(pod -> pod.pending() && pod.spec().groupSize() != null)
                .forEach(pod -> groups.computeIfAbsent(pod.gang(), name -> PendingGroup.of(draft, pod)));
        Map<String, IdentityHashMap<PodSpec, String>> reasons = new HashMap<>();
        IdentityHashMap<PodSpec, List<Warning>> warnings = new IdentityHashMap<>();
        return () -> current.stream()
                .map(pod -> new PodView(
                        pod,
                        pod.pending()
                                ? pendingReason(
                                        draft,
                                        pod,
                                        groups,
                                        reasons.computeIfAbsent(pod.namespace(), namespace -> new IdentityHashMap<>()))
                                : null,
                        warnings.computeIfAbsent(pod.spec(), spec -> Warnings.about(spec.tolerations()))))
                .toList();
    }

    private String pendingReason(
            Draft draft, Pod pod, Map<Ref, Optional<PendingGroup>> groups, IdentityHashMap<PodSpec, String> bySpec) {
        PendingGroup group = pod.spec().groupSize() == null
                ? null
                : groups.getOrDefault(pod.gang(), Optional.empty()).orElse(null);
        Supplier<String> reason = () -> placement.pendingReason(pod, group, draft.fleet(), draft.now());
        return pod.status().nominatedNodeName() != null
                ? reason.get()
                : bySpec.computeIfAbsent(pod.spec(), spec -> reason.get());
    }
}
