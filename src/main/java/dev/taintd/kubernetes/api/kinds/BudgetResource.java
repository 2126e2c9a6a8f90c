package dev.taintd.kubernetes.api.kinds;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.budget.BudgetService;
import dev.taintd.budget.DisruptionBudget;
import dev.taintd.budget.Share;
import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Column;
import dev.taintd.kubernetes.api.protocol.WriteOptions;
import dev.taintd.kubernetes.api.reading.Batch;
import dev.taintd.kubernetes.api.reading.Selection;
import dev.taintd.kubernetes.api.reading.Transition;
import dev.taintd.model.Meta;
import dev.taintd.model.Ref;
import dev.taintd.model.Written;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** PodDisruptionBudgets. Their status is counted when they are read. */
@Component
class BudgetResource implements Editable<DisruptionBudget> {

    private static final List<Column<DisruptionBudget>> COLUMNS = List.of(
            Column.of("Name", DisruptionBudget::name),
            Column.of("Min Available", budget -> cell(budget.minAvailable())),
            Column.of("Max Unavailable", budget -> cell(budget.maxUnavailable())),
            Column.of(
                    "Allowed Disruptions",
                    budget -> requireNonNull(budget.status()).disruptionsAllowed()),
            Column.age("Age", DisruptionBudget::meta));

    private final BudgetService budgets;

    BudgetResource(BudgetService budgets) {
        this.budgets = budgets;
    }

    @Override
    public ApiResource resource() {
        return ApiResource.PODDISRUPTIONBUDGETS;
    }

    @Override
    public Meta meta(DisruptionBudget budget) {
        return budget.meta();
    }

    @Override
    public ObjectNode show(DisruptionBudget budget) {
        ObjectNode object = Given.show(resource(), budget.meta());
        object.set(
                "spec",
                ((ObjectNode) Json.tree(budget))
                        .retain("selector", "minAvailable", "maxUnavailable", "unhealthyPodEvictionPolicy"));
        DisruptionBudget.Status status = requireNonNull(budget.status());
        object.putObject("status")
                .put("currentHealthy", status.healthy())
                .put("desiredHealthy", requireNonNullElse(status.desired(), (long) status.healthy()))
                .put("disruptionsAllowed", status.disruptionsAllowed())
                .put("expectedPods", requireNonNullElse(budget.expectedPods(), status.healthy()));
        return object;
    }

    @Override
    public List<Column<DisruptionBudget>> columns() {
        return COLUMNS;
    }

    @Override
    public Optional<DisruptionBudget> find(Draft draft, Ref ref) {
        return budgets.find(draft.fleet(), ref).map(budgets.ledger(draft)::counted);
    }

    @Override
    public Batch<DisruptionBudget> scan(
            Draft draft, Selection selection, long version, @Nullable Ref after, int enough) {
        return Batch.of(
                        budgets.list(draft.fleet(), selection.caller(), selection.namespace()),
                        selection,
                        after,
                        enough)
                .map(budgets.ledger(draft)::counted);
    }

    @Override
    public EventFilter events(Selection selection) {
        return selection.eventsOf(DisruptionBudget.KIND.eventTypes());
    }

    @Override
    public Optional<Transition<DisruptionBudget>> transition(Event event) {
        return Optional.of(Transition.of(
                event,
                budgets.show(List.of(DisruptionBudget.KIND.readFrom(event))).get(0)));
    }

    @Override
    public void requireWriter(Caller caller, Ref ref) {
        caller.requireWorkloadWriter(ref.namespace());
    }

    @Override
    public Stored<DisruptionBudget> create(Draft draft, ObjectNode object) {
        return outcome(draft, budgets.create(draft, read(object)));
    }

    @Override
    public Stored<DisruptionBudget> update(Draft draft, DisruptionBudget stored, Edit edit) {
        return outcome(draft, budgets.put(draft, read(edit.wanted()).withExpectedPods(stored.expectedPods())));
    }

    @Override
    public void delete(Draft draft, DisruptionBudget stored, WriteOptions options) {
        budgets.delete(draft, stored.ref());
    }

    private Stored<DisruptionBudget> outcome(Draft draft, Written<DisruptionBudget> written) {
        DisruptionBudget budget = budgets.ledger(draft).counted(written.resource());
        return new Stored<>(
                budget,
                requireNonNull(budget.status()).desired() != null
                        ? List.of()
                        : List.of(
                                "no job or daemon set tells how many pods this budget has, so it lets nobody go; set its expectedPods under /v1"));
    }

    private static DisruptionBudget read(ObjectNode object) {
        return Given.TRANSLATOR.budget(object.deepCopy().without("status")).value();
    }

    private static String cell(@Nullable Share share) {
        return share == null ? "N/A" : Json.tree(share).asString();
    }
}
