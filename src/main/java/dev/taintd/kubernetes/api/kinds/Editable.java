package dev.taintd.kubernetes.api.kinds;

import dev.taintd.access.Caller;
import dev.taintd.kubernetes.api.protocol.WriteOptions;
import dev.taintd.kubernetes.api.reading.Source;
import dev.taintd.kubernetes.translation.Translated;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.store.draft.Draft;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A kind that can be written. Each command runs in a draft and leaves the deciding to the core's services. */
public interface Editable<T> extends Source<T> {

    /** @param warnings for the caller, who is told them in headers */
    record Outcome<T>(T item, List<String> warnings) {

        static <T> Outcome<T> of(T item, Translated<?> translated) {
            return new Outcome<>(
                    item, translated.warnings().stream().map(Warning::detail).toList());
        }

        public Outcome<T> warning(List<String> more) {
            return new Outcome<>(
                    item, Stream.concat(warnings.stream(), more.stream()).toList());
        }
    }

    /**
     * An object as it is shown now, and as its writer wants it.
     *
     * @param patched whether the wanted one was made by a patch
     */
    record Edit(ObjectNode shown, ObjectNode wanted, boolean patched) {}

    /** Refuses a caller who may change nothing here, before they learn whether the object exists. */
    void requireWriter(Caller caller, Ref ref);

    Outcome<T> create(Draft draft, ObjectNode object);

    Outcome<T> update(Draft draft, T stored, Edit edit);

    void delete(Draft draft, T stored, WriteOptions options);
}
