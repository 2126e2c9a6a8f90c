package dev.taintd.kubernetes.manifest;

import dev.taintd.kubernetes.yaml.Origin;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import java.util.List;
import java.util.function.Supplier;

/**
 * One translated object of a manifest.
 *
 * @param position its place among all the objects of the body
 */
public record Entry<T>(ObjectKind kind, Ref ref, int position, Origin origin, T value, List<Warning> warnings) {

    public String title() {
        return kind + " " + ref;
    }

    /** Runs a step that concerns this object, and names the object if the step is refused. */
    public <R> R blamedFor(Supplier<R> step) {
        try {
            return step.get();
        } catch (ProblemException refused) {
            List<Violation> faults = refused.faults().stream()
                    .map(fault -> new Violation(kind.fieldOf(fault.pointer()), fault.detail()))
                    .toList();
            throw (faults.isEmpty() ? refused : ProblemException.invalid(faults)).within(origin + " (" + title() + ")");
        }
    }

    public <R> Entry<R> with(R newValue, List<Warning> newWarnings) {
        return new Entry<>(kind, ref, position, origin, newValue, newWarnings);
    }

    public Notice notice(Warning warning) {
        return new Notice(kind.name(), ref.namespace(), ref.name(), warning.code(), warning.detail());
    }

    public Skipped skipped(String reason) {
        return new Skipped(kind.name(), ref.namespace(), ref.name(), reason);
    }
}
