package dev.taintd.manifest;

import dev.taintd.manifest.document.Origin;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.problem.Fault;
import dev.taintd.problem.Problem;
import java.util.List;
import java.util.function.Supplier;

/**
 * One translated object of a manifest.
 *
 * @param position its place among all the objects of the body
 */
record Entry<T>(ObjectKind kind, Ref ref, int position, Origin origin, T value, List<Warning> warnings) {

    String title() {
        return kind + " " + ref;
    }

    /** Runs a step that concerns this object, and names the object if the step is refused. */
    <R> R blamedFor(Supplier<R> step) {
        try {
            return step.get();
        } catch (Problem refused) {
            List<Fault> faults = refused.faults().stream()
                    .map(fault -> new Fault(kind.fieldOf(fault.pointer()), fault.detail()))
                    .toList();
            throw (faults.isEmpty() ? refused : Problem.invalid(faults)).within(origin + " (" + title() + ")");
        }
    }

    <R> Entry<R> with(R newValue, List<Warning> newWarnings) {
        return new Entry<>(kind, ref, position, origin, newValue, newWarnings);
    }

    Notice notice(Warning warning) {
        return new Notice(kind.name(), ref.namespace(), ref.name(), warning.code(), warning.detail());
    }

    Skipped skipped(String reason) {
        return new Skipped(kind.name(), ref.namespace(), ref.name(), reason);
    }
}
