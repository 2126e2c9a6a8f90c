package dev.taintd.rules;

import dev.taintd.model.Toleration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Kubernetes' rules for when one toleration makes another redundant. */
public final class Supersets {

    private Supersets() {}

    public static boolean includes(Toleration broad, Toleration narrow) {
        return broad.equals(narrow) || (matchesWherever(broad, narrow) && lastsAsLong(broad, narrow));
    }

    /** Drops each entry that a kept earlier one, or a different later one, includes. */
    public static <T> List<T> merge(List<T> entries, Function<T, Toleration> toleration) {
        List<T> kept = new ArrayList<>();
        for (int index = 0; index < entries.size(); index++) {
            Toleration entry = toleration.apply(entries.get(index));
            boolean redundant = kept.stream().map(toleration).anyMatch(earlier -> includes(earlier, entry))
                    || entries.subList(index + 1, entries.size()).stream()
                            .map(toleration)
                            .anyMatch(later -> !later.equals(entry) && includes(later, entry));
            if (!redundant) {
                kept.add(entries.get(index));
            }
        }
        return kept;
    }

    /** Whether the broad one matches every taint that the narrow one does. */
    static boolean matchesWherever(Toleration broad, Toleration narrow) {
        boolean everyKey = broad.key().isEmpty()
                || broad.operator() == Toleration.Operator.Prefix
                || narrow.operator() != Toleration.Operator.Prefix;
        return everyKey
                && broad.coversKey(narrow.key())
                && (broad.effect() == null || broad.effect() == narrow.effect())
                && (broad.operator() == Toleration.Operator.Exists
                        || broad.operator() == Toleration.Operator.Prefix
                        || (broad.operator() == narrow.operator()
                                && broad.value().equals(narrow.value())));
    }

    private static boolean lastsAsLong(Toleration broad, Toleration narrow) {
        Long limit = broad.tolerationSeconds();
        return limit == null || (narrow.tolerationSeconds() != null && narrow.tolerationSeconds() <= limit);
    }
}
