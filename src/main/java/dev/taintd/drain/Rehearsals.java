package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.budget.BudgetLedger;
import dev.taintd.budget.BudgetService;
import dev.taintd.model.Pod;
import dev.taintd.owner.PodOwners;
import dev.taintd.placement.Placement;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodQueries;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Opens a {@link Rehearsal} when it is first needed, which for a drain at its limit is never. */
@Component
class Rehearsals {

    /** A job's longest back-off, and a little. */
    private static final Duration REPLACED_WITHIN = Duration.ofSeconds(70);

    private final Placement placement;
    private final BudgetService budgets;
    private final PodQueries queries;

    Rehearsals(Placement placement, BudgetService budgets, PodQueries queries) {
        this.placement = placement;
        this.budgets = budgets;
        this.queries = queries;
    }

    Supplier<Rehearsal> on(Draft draft) {
        return SingletonSupplier.of(() -> new Rehearsal(draft, placement, budgets.ledger(draft), evicted(draft)));
    }

    /** Gives a new one each time, without asking the database again. */
    Supplier<Rehearsal> series(Draft draft, BudgetLedger ledger) {
        List<Pod> evicted = evicted(draft);
        return () -> new Rehearsal(draft, placement, ledger.fork(), evicted);
    }

    /** The jobs' pods whose replacements have yet to be bound. */
    private List<Pod> evicted(Draft draft) {
        return draft
                .pods()
                .adopt(queries.awaitingReplacement(draft.now().minus(REPLACED_WITHIN), Rehearsal.MAX_MOVING)
                        .pods())
                .stream()
                .filter(pod -> PodOwners.find(
                                draft.fleet(),
                                pod.namespace(),
                                requireNonNull(pod.ownership()).owner())
                        .isPresent())
                .toList();
    }
}
