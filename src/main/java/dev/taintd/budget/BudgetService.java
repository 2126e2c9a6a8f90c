package dev.taintd.budget;

import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import dev.taintd.owner.PodOwners;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodCounts;
import dev.taintd.web.crud.GuardedResourceService;
import dev.taintd.web.crud.WriteGuard;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.SelectorInput;
import java.util.List;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Service;

@Service
public class BudgetService extends GuardedResourceService<DisruptionBudget> {

    private final PodCounts podCounts;
    private final PodOwners owners;

    /** @param guard lazy, because a forecast asks this service for its ledgers */
    BudgetService(Store store, @Lazy WriteGuard guard, PodCounts podCounts, PodOwners owners) {
        super(DisruptionBudget.KIND, store, guard);
        this.podCounts = podCounts;
        this.owners = owners;
    }

    public BudgetLedger ledger(Draft draft) {
        return ledger(draft, draft.fleet());
    }

    /** With the draft's pods, and the budgets and jobs of another state. */
    public BudgetLedger ledger(Draft draft, Fleet fleet) {
        return new BudgetLedger(draft, fleet, podCounts, owners);
    }

    @Override
    public DisruptionBudget read(Input in, Ref path) {
        Input minAvailable = in.get("minAvailable");
        Input maxUnavailable = in.get("maxUnavailable");
        DisruptionBudget budget = new DisruptionBudget(
                MetaInput.meta(in, path),
                SelectorInput.labelSelector(in.get("selector")),
                Share.read(minAvailable),
                Share.read(maxUnavailable),
                in.get("expectedPods").integer(0, Integer.MAX_VALUE),
                in.get("unhealthyPodEvictionPolicy")
                        .oneOf(List.of(DisruptionBudget.UnhealthyPodEvictionPolicy.values())),
                null,
                null);
        if (minAvailable.present() == maxUnavailable.present()) {
            minAvailable.fault("a budget needs exactly one of minAvailable and maxUnavailable");
        }
        in.rejectOthers(MetaInput.readOnly("status", "impact"));
        return budget;
    }

    @Override
    public List<DisruptionBudget> show(List<DisruptionBudget> stored) {
        return store.read(Caller.ANONYMOUS, draft -> {
            BudgetLedger ledger = ledger(draft);
            return stored.stream().map(ledger::counted).toList();
        });
    }

    /** Counts in the write's own draft, so that a dry run shows the same status. */
    @Override
    protected DisruptionBudget answer(Draft draft, DisruptionBudget written) {
        return ledger(draft).counted(written);
    }
}
