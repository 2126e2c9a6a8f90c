package dev.taintd.kubernetes.manifest;

import dev.taintd.model.Meta;
import dev.taintd.model.Resource;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Kind;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** kubectl's note of the file that it applied. A manifest leaves it in place, so that the same file changes nothing. */
public final class LastApplied {

    public static final String ANNOTATION = "kubectl.kubernetes.io/last-applied-configuration";

    private LastApplied() {}

    public static Meta kept(Meta wanted, @Nullable Resource<?> stored) {
        String note = stored == null ? null : stored.meta().annotations().get(ANNOTATION);
        if (note == null) {
            return wanted;
        }
        Map<String, String> annotations = new TreeMap<>(wanted.annotations());
        annotations.putIfAbsent(ANNOTATION, note);
        return wanted.withEntries(wanted.labels(), annotations);
    }

    public static <T extends Resource<T>> T kept(Draft draft, Kind<T> kind, T wanted) {
        return wanted.withMeta(
                kept(wanted.meta(), draft.fleet().find(kind, wanted.ref()).orElse(null)));
    }
}
