package dev.taintd.budget;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import dev.taintd.model.Written;
import dev.taintd.owner.PodOwners;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodCounts;
import dev.taintd.web.crud.ResourceService;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.SelectorInput;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Service;

@Service
public class BudgetService extends ResourceService<DisruptionBudget> {

    private final PodCounts podCounts;
    private final PodOwners owners;

    BudgetService(Store store, PodCounts podCounts, PodOwners owners) {
        super(DisruptionBudget.KIND, store);
        this.podCounts = podCounts;
        this.owners = owners;
    }

    public BudgetLedger ledger(Draft draft) {
        return new BudgetLedger(draft, podCounts, owners);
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
                null);
        if (minAvailable.present() == maxUnavailable.present()) {
            minAvailable.fault("a budget needs exactly one of minAvailable and maxUnavailable");
        }
        in.rejectOthers(MetaInput.readOnly("status"));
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
    protected Written<DisruptionBudget> write(Call call, Function<Draft, Written<DisruptionBudget>> command) {
        Function<Draft, Written<DisruptionBudget>> counting = draft -> {
            Written<DisruptionBudget> written = command.apply(draft);
            return new Written<>(ledger(draft).counted(written.resource()), written.result());
        };
        return store.write(call, counting);
    }
}
