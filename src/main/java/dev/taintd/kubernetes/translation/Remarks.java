package dev.taintd.kubernetes.translation;

import dev.taintd.model.Warning;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects the warnings about one object, each once. */
final class Remarks {

    private final Set<Warning> warnings = new LinkedHashSet<>();

    void add(Warning warning) {
        warnings.add(warning);
    }

    void notEvaluated(String detail) {
        add(new Warning(Warning.Code.NotEvaluated, detail));
    }

    <T> Translated<T> about(T value) {
        return new Translated<>(value, List.copyOf(warnings));
    }
}
