package dev.taintd.rules;

import dev.taintd.model.Taint;
import dev.taintd.model.Toleration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a taint's first matching toleration without trying those for other keys. */
final class TolerationIndex {

    private final List<Toleration> tolerations;
    private final Map<String, List<Integer>> byKey = new HashMap<>();

    TolerationIndex(List<Toleration> tolerations) {
        this.tolerations = tolerations;
        for (int index = 0; index < tolerations.size(); index++) {
            Toleration toleration = tolerations.get(index);
            // A prefix is tried for every taint, as a toleration without a key is.
            byKey.computeIfAbsent(
                            toleration.operator() == Toleration.Operator.Prefix ? "" : toleration.key(),
                            key -> new ArrayList<>())
                    .add(index);
        }
    }

    /** Null when none matches. */
    @Nullable
    Integer firstMatch(Taint taint) {
        Integer keyed = firstMatch(taint.key(), taint);
        Integer keyless = firstMatch("", taint);
        return keyed == null || (keyless != null && keyless < keyed) ? keyless : keyed;
    }

    private @Nullable Integer firstMatch(String key, Taint taint) {
        for (Integer index : byKey.getOrDefault(key, List.of())) {
            if (Matching.covers(tolerations.get(index), taint)) {
                return index;
            }
        }
        return null;
    }
}
