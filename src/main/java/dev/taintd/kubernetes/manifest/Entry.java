package dev.taintd.kubernetes.manifest;

import dev.taintd.kubernetes.translation.Embedded;
import dev.taintd.kubernetes.yaml.Origin;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One translated object of a manifest.
 *
 * @param position its place among all the objects of the body
 * @param foreign set for a template of a kind that taintd does not know
 */
public record Entry<T>(
        ObjectKind kind,
        Ref ref,
        int position,
        Origin origin,
        T value,
        List<Warning> warnings,
        @Nullable Foreign foreign) {

    public record Foreign(String kind, Embedded template) {}

    public String kindName() {
        return foreign == null ? kind.name() : foreign.kind();
    }

    public String title() {
        return kindName() + " " + ref;
    }

    /** Runs a step that concerns this object, and names the object if the step is refused. */
    public <R> R blamedFor(Supplier<R> step) {
        try {
            return step.get();
        } catch (ProblemException refused) {
            List<Violation> faults = refused.faults().stream()
                    .map(fault -> new Violation(
                            foreign == null
                                    ? kind.fieldOf(fault.pointer())
                                    : foreign.template().specPointer() + ObjectKind.inPodSpec(fault.pointer()),
                            fault.detail()))
                    .toList();
            throw (faults.isEmpty() ? refused : ProblemException.invalid(faults)).within(origin + " (" + title() + ")");
        }
    }

    public <R> Entry<R> with(R newValue, List<Warning> newWarnings) {
        return new Entry<>(kind, ref, position, origin, newValue, newWarnings, foreign);
    }

    public Notice notice(Warning warning) {
        return new Notice(kindName(), ref.namespace(), ref.name(), warning.code(), warning.detail());
    }

    public Skipped skipped(String reason) {
        return new Skipped(kindName(), ref.namespace(), ref.name(), reason);
    }
}
