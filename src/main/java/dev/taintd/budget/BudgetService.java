package dev.taintd.budget;

import dev.taintd.model.Ref;
import dev.taintd.owner.PodOwners;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.web.crud.ResourceService;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.SelectorInput;
import org.springframework.stereotype.Service;

@Service
public class BudgetService extends ResourceService<DisruptionBudget> {

    private final PodQueries queries;
    private final PodOwners owners;

    BudgetService(Store store, PodQueries queries, PodOwners owners) {
        super(DisruptionBudget.KIND, store);
        this.queries = queries;
        this.owners = owners;
    }

    public BudgetLedger ledger(Draft draft) {
        return new BudgetLedger(draft, queries, owners);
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
                in.get("expectedPods").integer(0, Integer.MAX_VALUE));
        if (minAvailable.present() == maxUnavailable.present()) {
            minAvailable.fault("a budget needs exactly one of minAvailable and maxUnavailable");
        }
        in.rejectOthers(MetaInput.READ_ONLY);
        return budget;
    }
}
