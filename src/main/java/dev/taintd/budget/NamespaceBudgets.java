package dev.taintd.budget;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.LabelSelector;
import dev.taintd.model.Requirement;
import dev.taintd.rules.SelectorIndex;
import dev.taintd.store.fleet.Fleet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The budgets of one namespace, indexed by their selectors. */
record NamespaceBudgets(SelectorIndex<DisruptionBudget> index, Set<String> labelKeys) {
    private static final NamespaceBudgets NONE = of(List.of());

    static NamespaceBudgets in(Fleet fleet, String namespace) {
        return all(fleet).getOrDefault(namespace, NONE);
    }

    static boolean anyIn(Fleet fleet, String namespace) {
        return all(fleet).containsKey(namespace);
    }

    private static Map<String, NamespaceBudgets> all(Fleet fleet) {
        return fleet.count(DisruptionBudget.KIND) == 0
                ? Map.of()
                : fleet.index(
                        DisruptionBudget.KIND,
                        budgets -> budgets.stream()
                                .collect(Collectors.groupingBy(
                                        budget -> requireNonNull(budget.meta().namespace()),
                                        Collectors.collectingAndThen(Collectors.toList(), NamespaceBudgets::of))));
    }

    private static NamespaceBudgets of(List<DisruptionBudget> budgets) {
        Function<DisruptionBudget, Optional<List<Requirement>>> selector =
                budget -> Optional.ofNullable(budget.selector()).map(LabelSelector::requirements);
        return new NamespaceBudgets(
                new SelectorIndex<>(budgets, selector),
                budgets.stream()
                        .flatMap(budget -> selector.apply(budget).orElse(List.of()).stream())
                        .map(Requirement::key)
                        .collect(Collectors.toSet()));
    }
}
