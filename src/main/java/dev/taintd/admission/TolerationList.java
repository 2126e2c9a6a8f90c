package dev.taintd.admission;

import dev.taintd.model.AddedToleration;
import dev.taintd.model.Effect;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Toleration;
import dev.taintd.rules.Supersets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pod's tolerations on their way through admission. It remembers which step added each. */
final class TolerationList {

    private record Entry(Toleration toleration, AddedToleration.@Nullable Step by) {}

    private List<Entry> entries = new ArrayList<>();

    TolerationList(List<Toleration> own) {
        own.forEach(toleration -> entries.add(new Entry(toleration, null)));
    }

    static TolerationList of(PodSpec spec) {
        TolerationList list = new TolerationList(spec.tolerations());
        spec.addedTolerations()
                .forEach(added -> list.entries.set(
                        added.index(), new Entry(spec.tolerations().get(added.index()), added.by())));
        return list;
    }

    List<Toleration> tolerations() {
        return entries.stream().map(Entry::toleration).toList();
    }

    /** Only key and effect are looked at, as in Kubernetes. */
    boolean mentions(String key, Effect effect) {
        for (Entry entry : entries) {
            Toleration toleration = entry.toleration();
            if (toleration.coversKey(key) && (toleration.effect() == null || toleration.effect() == effect)) {
                return true;
            }
        }
        return false;
    }

    /** Takes the place of every entry that differs at most in its seconds, or else comes last. */
    void put(Toleration toleration, AddedToleration.Step by) {
        Entry added = new Entry(toleration, by);
        entries.replaceAll(entry -> entry.toleration().hasIdentityOf(toleration)
                        && !entry.toleration().equals(toleration)
                ? added
                : entry);
        if (entries.stream().noneMatch(entry -> entry.toleration().equals(toleration))) {
            entries.add(added);
        }
    }

    void append(Toleration toleration, AddedToleration.Step by) {
        entries.add(new Entry(toleration, by));
    }

    /** Drops whatever another entry makes redundant, the pod's own included. */
    void merge() {
        entries = Supersets.merge(entries, Entry::toleration);
    }

    /** Takes over what admission added to a stored pod: where it is listed, and at the end where it was left out. */
    void keepAddedOf(TolerationList stored) {
        for (Entry added : stored.entries) {
            if (added.by() != null) {
                int index = entries.size() - 1;
                while (index >= 0 && !entries.get(index).toleration().hasIdentityOf(added.toleration())) {
                    index--;
                }
                if (index < 0) {
                    entries.add(added);
                } else {
                    entries.set(index, new Entry(entries.get(index).toleration(), added.by()));
                }
            }
        }
    }

    void writeTo(PodSpec.Builder spec) {
        List<AddedToleration> added = new ArrayList<>();
        for (int index = 0; index < entries.size(); index++) {
            AddedToleration.Step by = entries.get(index).by();
            if (by != null) {
                added.add(new AddedToleration(index, by));
            }
        }
        spec.tolerations = tolerations();
        spec.addedTolerations = List.copyOf(added);
    }
}
