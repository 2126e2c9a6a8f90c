package dev.taintd.pod;

import dev.taintd.budget.BudgetService;
import dev.taintd.eviction.Brakes;
import dev.taintd.model.Phase;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Warning;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Survey;
import dev.taintd.rules.Warnings;
import dev.taintd.store.draft.Draft;
import java.util.IdentityHashMap;
import java.util.List;
import org.springframework.stereotype.Service;

@Service
public class PodViews {

    private final BudgetService budgets;

    PodViews(BudgetService budgets) {
        this.budgets = budgets;
    }

    public PodView show(Draft draft, Pod pod) {
        return show(draft, List.of(pod)).get(0);
    }

    public List<PodView> show(Draft draft, List<Pod> pods) {
        Brakes brakes = new Brakes(draft, budgets);
        IdentityHashMap<PodSpec, String> reasons = new IdentityHashMap<>();
        IdentityHashMap<PodSpec, List<Warning>> warnings = new IdentityHashMap<>();
        return pods.stream()
                .map(pod -> new PodView(
                        pod,
                        pod.status().phase() == Phase.Pending
                                ? reasons.computeIfAbsent(pod.spec(), spec -> pendingReason(draft, spec))
                                : null,
                        brakes.holding(pod),
                        warnings.computeIfAbsent(pod.spec(), spec -> Warnings.about(spec.tolerations()))))
                .toList();
    }

    private static String pendingReason(Draft draft, PodSpec spec) {
        return new Survey(new Judge(spec, draft.now()), draft.fleet().hosts()).summary();
    }
}
