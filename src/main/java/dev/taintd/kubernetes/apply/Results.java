package dev.taintd.kubernetes.apply;

import dev.taintd.kubernetes.manifest.Entry;
import dev.taintd.kubernetes.manifest.FleetWriter;
import dev.taintd.kubernetes.manifest.Manifest;
import dev.taintd.kubernetes.manifest.Notice;
import dev.taintd.kubernetes.manifest.ObjectKind;
import dev.taintd.kubernetes.manifest.Skipped;
import dev.taintd.model.Ref;
import dev.taintd.model.Written;
import dev.taintd.store.draft.Draft;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Gathers what one run of a manifest did. */
final class Results implements FleetWriter.Writes {

    private final Draft draft;
    private final SortedMap<Integer, ApplyReport.Applied> byPosition = new TreeMap<>();
    private final List<ApplyReport.Applied> pruned = new ArrayList<>();
    final List<Skipped> skipped;
    final List<Notice> warnings;

    Results(Draft draft, Manifest manifest) {
        this.draft = draft;
        skipped = new ArrayList<>(manifest.skipped);
        warnings = new ArrayList<>(manifest.notices);
    }

    @Override
    public <T> void each(List<Entry<T>> entries, Function<T, Written<?>> write) {
        entries.forEach(entry -> one(entry, () -> write.apply(entry.value()).result()));
    }

    void one(Entry<?> entry, Supplier<Written.Result> write) {
        draft.keepAlive();
        byPosition.put(
                entry.position(),
                new ApplyReport.Applied(
                        entry.kindName(), entry.ref().namespace(), entry.ref().name(), entry.blamedFor(write)));
    }

    void pruned(ObjectKind kind, Ref ref) {
        pruned.add(new ApplyReport.Applied(kind.name(), ref.namespace(), ref.name(), Written.Result.pruned));
    }

    ApplyReport report() {
        return new ApplyReport(
                Stream.concat(byPosition.values().stream(), pruned.stream()).toList(), skipped, warnings, null);
    }
}
