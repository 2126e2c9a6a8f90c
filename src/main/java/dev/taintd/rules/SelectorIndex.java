package dev.taintd.rules;

import dev.taintd.model.Requirement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Finds the few of many selectors that match some labels, without trying those that need another label. */
public final class SelectorIndex<T> {
    private record Entry<T>(int order, T item, List<Requirement> requirements) {}

    private final Map<Map.Entry<String, String>, List<Entry<T>>> byLabel = new HashMap<>();
    private final List<Entry<T>> needingNoLabel = new ArrayList<>();

    /** @param selector empty for an item that picks nothing */
    public SelectorIndex(List<T> items, Function<T, Optional<List<Requirement>>> selector) {
        for (int order = 0; order < items.size(); order++) {
            T item = items.get(order);
            List<Requirement> requirements = selector.apply(item).orElse(null);
            if (requirements != null) {
                add(new Entry<>(order, item, requirements));
            }
        }
    }

    /** In the order in which they were given. */
    public List<T> matching(Map<String, String> labels) {
        List<Entry<T>> candidates = new ArrayList<>(needingNoLabel);
        if (!byLabel.isEmpty()) {
            labels.forEach((key, value) -> candidates.addAll(filedUnder(key, value)));
        }
        return candidates.isEmpty()
                ? List.of()
                : candidates.stream()
                        .filter(entry -> Requirement.allHold(entry.requirements, labels))
                        .sorted(Comparator.comparingInt(Entry::order))
                        .map(Entry::item)
                        .toList();
    }

    /** Files it under the needed label that the fewest others need. */
    private void add(Entry<T> entry) {
        entry.requirements.stream()
                .filter(requirement -> requirement.operator() == Requirement.Operator.In)
                .min(Comparator.comparingInt(needed ->
                        filedUnder(needed.key(), needed.values().get(0)).size()))
                .ifPresentOrElse(
                        needed -> needed.values().stream()
                                .distinct()
                                .forEach(value -> byLabel.computeIfAbsent(
                                                Map.entry(needed.key(), value), absent -> new ArrayList<>())
                                        .add(entry)),
                        () -> needingNoLabel.add(entry));
    }

    private List<Entry<T>> filedUnder(String key, String value) {
        return byLabel.getOrDefault(Map.entry(key, value), List.of());
    }
}
