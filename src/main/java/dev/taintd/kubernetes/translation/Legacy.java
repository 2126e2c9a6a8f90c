package dev.taintd.kubernetes.translation;

import dev.taintd.model.HoldRequest;
import dev.taintd.model.Taint;
import dev.taintd.model.Toleration;
import dev.taintd.model.Warning;
import dev.taintd.model.WellKnown;
import dev.taintd.rules.Warnings;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.TaintInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** What to do with taints and tolerations in annotations (before Kubernetes 1.6) and with the alpha keys (1.9). */
public enum Legacy {
    /** Leave them without effect, as Kubernetes does. */
    WARN,
    /** Turn them into today's. */
    MIGRATE;

    private static final String TAINTS = "scheduler.alpha.kubernetes.io/taints";
    private static final String TOLERATIONS = "scheduler.alpha.kubernetes.io/tolerations";

    /** Where an old and a current form name the same taint, the current one stands. */
    List<HoldRequest> taints(Input field, Input annotations, Remarks remarks) {
        List<HoldRequest> written = TaintInput.NODE.taints(field);
        List<HoldRequest> annotated = annotated(annotations, TAINTS, TaintInput.NODE::taints, remarks);
        if (this == WARN) {
            written.forEach(request -> Warnings.legacyKey(request.taint().key()).ifPresent(remarks::add));
            return written;
        }
        List<HoldRequest> taints = new ArrayList<>(written);
        taints.removeIf(
                request -> WellKnown.RENAMED_KEYS.containsKey(request.taint().key()));
        Stream.concat(written.stream(), annotated.stream()).map(Legacy::renamed).forEach(request -> {
            if (taints.stream().noneMatch(kept -> kept.taint().hasIdentityOf(request.taint()))) {
                taints.add(request);
            }
        });
        return withinLimit(taints, field);
    }

    /** The annotated ones go last, since the first match decides an eviction. */
    List<Toleration> tolerations(Input field, Input annotations, Remarks remarks) {
        List<Toleration> written = TaintInput.NODE.tolerations(field);
        List<Toleration> annotated = annotated(annotations, TOLERATIONS, TaintInput.NODE::tolerations, remarks);
        Stream<Toleration> migrated = annotated.stream().filter(old -> this == MIGRATE && !written.contains(old));
        return withinLimit(keys(Stream.concat(written.stream(), migrated).toList(), remarks), field);
    }

    /** For tolerations that never stood in the old annotation. */
    List<Toleration> keys(List<Toleration> tolerations, Remarks remarks) {
        if (this == MIGRATE) {
            return tolerations.stream().map(Legacy::renamed).toList();
        }
        tolerations.forEach(toleration -> Warnings.legacyKey(toleration.key()).ifPresent(remarks::add));
        return tolerations;
    }

    /** A migrated annotation has done its work and is not stored. */
    Map<String, String> remaining(Map<String, String> annotations) {
        if (this == WARN) {
            return annotations;
        }
        Map<String, String> remaining = new TreeMap<>(annotations);
        remaining.remove(TAINTS);
        remaining.remove(TOLERATIONS);
        return Collections.unmodifiableMap(remaining);
    }

    private <T> List<T> annotated(Input annotations, String name, Function<Input, List<T>> reader, Remarks remarks) {
        List<T> entries = Metadata.listInAnnotation(annotations, name, reader);
        if (this == WARN && !entries.isEmpty()) {
            remarks.add(new Warning(
                    Warning.Code.LegacyKey,
                    "the annotation " + name
                            + " has had no effect since Kubernetes 1.6; migrateLegacy=true converts it"));
        }
        return entries;
    }

    private static <T> List<T> withinLimit(List<T> migrated, Input field) {
        if (migrated.size() > TaintInput.NODE.limit()) {
            field.fault("has %d entries with those of the legacy annotation; the limit is %d"
                    .formatted(migrated.size(), TaintInput.NODE.limit()));
        }
        return List.copyOf(migrated);
    }

    private static HoldRequest renamed(HoldRequest old) {
        Taint taint = old.taint();
        return new HoldRequest(
                new Taint(today(taint.key()), taint.value(), taint.effect()),
                old.holder(),
                old.overwrite(),
                old.terms());
    }

    private static Toleration renamed(Toleration old) {
        return new Toleration(today(old.key()), old.operator(), old.value(), old.effect(), old.tolerationSeconds());
    }

    private static String today(String key) {
        return WellKnown.RENAMED_KEYS.getOrDefault(key, key);
    }
}
