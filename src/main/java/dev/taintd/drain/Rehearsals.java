package dev.taintd.drain;

import dev.taintd.budget.BudgetLedger;
import dev.taintd.budget.BudgetService;
import dev.taintd.placement.Placement;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodQueries;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Opens a {@link Rehearsal} when it is first needed, which for a drain at its limit is never. */
@Component
class Rehearsals {

    private final Placement placement;
    private final BudgetService budgets;
    private final PodQueries queries;

    Rehearsals(Placement placement, BudgetService budgets, PodQueries queries) {
        this.placement = placement;
        this.budgets = budgets;
        this.queries = queries;
    }

    Supplier<Rehearsal> on(Draft draft) {
        return on(draft, () -> budgets.ledger(draft));
    }

    Supplier<Rehearsal> on(Draft draft, Supplier<BudgetLedger> ledger) {
        return SingletonSupplier.of(() -> new Rehearsal(draft, placement, ledger.get(), queries));
    }
}
