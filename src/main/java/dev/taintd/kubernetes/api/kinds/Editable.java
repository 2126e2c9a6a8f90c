package dev.taintd.kubernetes.api.kinds;

import dev.taintd.access.Caller;
import dev.taintd.kubernetes.api.protocol.WriteOptions;
import dev.taintd.kubernetes.api.reading.Source;
import dev.taintd.kubernetes.translation.Translated;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.store.draft.Draft;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A kind that can be written. Each command runs in a draft and leaves the deciding to the core's services. */
public interface Editable<T> extends Source<T> {

    /** @param warnings for the caller, who is told them in headers */
    record Stored<T>(T item, List<String> warnings) {

        static <T> Stored<T> of(T item, Translated<?> translated) {
            return new Stored<>(
                    item, translated.warnings().stream().map(Warning::detail).toList());
        }

        public Stored<T> warning(List<String> more) {
            return new Stored<>(
                    item, Stream.concat(warnings.stream(), more.stream()).toList());
        }
    }

    /**
     * An object as it is shown now, and as its writer wants it.
     *
     * @param patch what made the wanted one; missing if it was sent whole
     * @param command such as "kubectl taint"; empty for other clients
     */
    record Edit(ObjectNode shown, ObjectNode wanted, JsonNode patch, String command) {

        /** A patch that does not say which state it was made for, and so may rest on a stale reading. */
        boolean isBlind() {
            return patch.isArray()
                    ? patch.valueStream()
                            .noneMatch(operation ->
                                    operation.path("op").stringValue("").equals("test")
                                            && Set.of("/metadata/resourceVersion", "/spec/taints")
                                                    .contains(operation
                                                            .path("path")
                                                            .stringValue("")))
                    : patch.isObject()
                            && patch.at("/metadata/resourceVersion")
                                    .stringValue("")
                                    .isEmpty();
        }
    }

    /** What the patch of {@code kubectl apply} is laid on. */
    default ObjectNode baseForApply(T item) {
        return show(item);
    }

    /** Refuses a caller who may change nothing here, before they learn whether the object exists. */
    void requireWriter(Caller caller, Ref ref);

    Stored<T> create(Draft draft, ObjectNode object);

    Stored<T> update(Draft draft, T stored, Edit edit);

    void delete(Draft draft, T stored, WriteOptions options);
}
