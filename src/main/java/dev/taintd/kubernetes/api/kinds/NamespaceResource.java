package dev.taintd.kubernetes.api.kinds;

import dev.taintd.access.Caller;
import dev.taintd.admission.Namespace;
import dev.taintd.admission.NamespaceService;
import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Column;
import dev.taintd.kubernetes.api.protocol.WriteOptions;
import dev.taintd.kubernetes.api.reading.Batch;
import dev.taintd.kubernetes.api.reading.Selection;
import dev.taintd.kubernetes.api.reading.Transition;
import dev.taintd.kubernetes.translation.Translator;
import dev.taintd.model.Meta;
import dev.taintd.model.Ref;
import dev.taintd.model.Toleration;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.TaintInput;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * Namespaces. taintd needs none to be created, so besides those that were there is {@code default}, and any that is
 * in use answers to its name: kubectl looks there before it reports a missing pod.
 */
@Component
class NamespaceResource implements Editable<Namespace> {

    private static final String DEFAULT = "default";
    private static final String ACTIVE = "Active";

    private final NamespaceService namespaces;
    private final NamespaceContents contents;

    NamespaceResource(NamespaceService namespaces, NamespaceContents contents) {
        this.namespaces = namespaces;
        this.contents = contents;
    }

    @Override
    public ApiResource resource() {
        return ApiResource.NAMESPACES;
    }

    @Override
    public Meta meta(Namespace namespace) {
        return namespace.meta();
    }

    /** A policy that was set natively appears in the two annotations, so that an edit here does not lose it. */
    @Override
    public ObjectNode show(Namespace namespace) {
        ObjectNode object = Given.show(resource(), namespace.meta());
        ObjectNode metadata = object.withObjectProperty("metadata");
        showPolicy(metadata, Translator.DEFAULT_TOLERATIONS, namespace.defaultTolerations());
        showPolicy(metadata, Translator.ALLOWED_TOLERATIONS, namespace.allowedTolerations());
        object.withObjectProperty("spec");
        object.putObject("status").put("phase", ACTIVE);
        return object;
    }

    @Override
    public List<Column<Namespace>> columns() {
        return List.of(
                Column.of("Name", Namespace::name),
                Column.of("Status", namespace -> ACTIVE),
                Column.age("Age", Namespace::meta));
    }

    @Override
    public Map<String, Function<Namespace, String>> fields() {
        return Map.of("status.phase", namespace -> ACTIVE);
    }

    @Override
    public void requireReader(Selection selection) {
        selection.caller().requireReader(selection.name());
    }

    @Override
    public Optional<Namespace> find(Draft draft, Ref ref) {
        return namespaces
                .find(draft.fleet(), ref)
                .or(() -> ref.name().equals(DEFAULT) || contents.any(draft, ref.name())
                        ? Optional.of(implicit(ref.name()))
                        : Optional.empty());
    }

    @Override
    public Batch<Namespace> scan(Draft draft, Selection selection, long version, @Nullable Ref after, int enough) {
        Map<String, Namespace> all = new TreeMap<>();
        if (selection.caller().sees(DEFAULT)) {
            all.put(DEFAULT, implicit(DEFAULT));
        }
        namespaces.list(draft.fleet(), selection.caller(), null).forEach(stored -> all.put(stored.name(), stored));
        return Batch.of(all.values().stream(), selection, after, enough);
    }

    @Override
    public EventFilter events(Selection selection) {
        return selection.eventsOf(Namespace.KIND.eventTypes());
    }

    @Override
    public Optional<Transition<Namespace>> transition(Event event) {
        Transition<Namespace> change = Transition.of(event, Namespace.KIND.readFrom(event));
        if (!change.item().name().equals(DEFAULT) || change.step() == Transition.Step.MODIFIED) {
            return Optional.of(change);
        }
        // It is there before its policy is created, and after that is deleted.
        return Optional.of(
                change.step() == Transition.Step.ADDED
                        ? new Transition<>(Transition.Step.MODIFIED, change.item(), implicit(DEFAULT))
                        : new Transition<>(
                                Transition.Step.MODIFIED,
                                implicit(DEFAULT, change.item().meta().version()),
                                change.item()));
    }

    @Override
    public void requireWriter(Caller caller, Ref ref) {
        namespaces.requireWriter(caller, ref);
    }

    @Override
    public Stored<Namespace> create(Draft draft, ObjectNode object) {
        Namespace given = Given.TRANSLATOR.namespace(object).value();
        Namespace wanted = given.withMeta(Given.keeping(given.meta(), Given.rest(object)));
        return new Stored<>(namespaces.create(draft, wanted).resource(), List.of());
    }

    @Override
    public Stored<Namespace> update(Draft draft, Namespace stored, Edit edit) {
        if (edit.wanted().equals(edit.shown())) {
            return new Stored<>(stored, List.of());
        }
        Namespace given = Given.TRANSLATOR.namespace(edit.wanted()).value();
        Namespace wanted = given.withMeta(Given.keeping(given.meta(), edit, Given::rest));
        return new Stored<>(namespaces.putKeepingMaxPriority(draft, wanted).resource(), List.of());
    }

    /** What is in it goes with it, as in Kubernetes. */
    @Override
    public void delete(Draft draft, Namespace stored, WriteOptions options) {
        if (stored.name().equals(DEFAULT)) {
            throw ProblemType.FORBIDDEN.because(
                    resource().describe(DEFAULT) + " is forbidden: this namespace may not be deleted");
        }
        contents.delete(draft, stored.name());
        if (namespaces.find(draft.fleet(), stored.ref()).isPresent()) {
            namespaces.delete(draft, stored.ref());
        }
    }

    private static void showPolicy(ObjectNode metadata, String annotation, List<Toleration> tolerations) {
        if (!spells(metadata.path("annotations").path(annotation).stringValue("[]"), tolerations)) {
            metadata.withObjectProperty("annotations").put(annotation, Json.write(tolerations));
        }
    }

    private static boolean spells(String annotation, List<Toleration> tolerations) {
        try {
            return Input.read(Json.parse(annotation.getBytes(StandardCharsets.UTF_8)), TaintInput.NODE::tolerations)
                    .equals(tolerations);
        } catch (ProblemException notAList) {
            return false;
        }
    }

    private static Namespace implicit(String name) {
        return implicit(name, "0");
    }

    private static Namespace implicit(String name, String version) {
        String uid =
                UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).toString();
        return new Namespace(
                new Meta(name, null, uid, version, null, Map.of(), Map.of(), null, List.of(), null),
                List.of(),
                List.of(),
                null);
    }
}
