package dev.taintd.kubernetes.api.kinds;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.translation.Legacy;
import dev.taintd.kubernetes.translation.Translator;
import dev.taintd.model.Meta;
import dev.taintd.model.RawJson;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a writer gave beyond what taintd has fields for, such as containers. It is kept as the resource's manifest, and
 * what taintd knows is laid over it whenever the object is shown.
 */
final class Given {

    static final Translator TRANSLATOR = new Translator("default", Legacy.WARN);

    private static final List<String> SET_BY_THE_SERVER = List.of(
            "name",
            "namespace",
            "uid",
            "resourceVersion",
            "generation",
            "creationTimestamp",
            "deletionTimestamp",
            "deletionGracePeriodSeconds",
            "managedFields",
            "selfLink");

    private Given() {}

    /** A copy of what was kept; empty for a resource that came through the native API. */
    static ObjectNode of(Meta meta) {
        RawJson manifest = meta.manifest();
        return manifest != null && Json.MAPPER.readTree(manifest.text()) instanceof ObjectNode object
                ? object
                : Json.MAPPER.createObjectNode();
    }

    /** The object as it was given, with today's metadata. */
    static ObjectNode show(ApiResource resource, Meta meta) {
        ObjectNode given = of(meta);
        ObjectNode object = resource.newObject();
        ObjectNode metadata = object.putObject("metadata").put("name", meta.name());
        if (meta.namespace() != null) {
            metadata.put("namespace", meta.namespace());
        }
        metadata.put("uid", meta.uid()).put("resourceVersion", meta.version());
        if (meta.createdAt() != null) {
            metadata.put("creationTimestamp", time(meta.createdAt()));
        }
        metadata.setAll(given.withObjectProperty("metadata"));
        showLabels(metadata, meta.labels(), meta.annotations());
        return object.setAll(given.without("metadata"));
    }

    static void showLabels(ObjectNode metadata, Map<String, String> labels, Map<String, String> annotations) {
        labels.forEach((key, value) -> metadata.withObjectProperty("labels").put(key, value));
        annotations.forEach(
                (key, value) -> metadata.withObjectProperty("annotations").put(key, value));
    }

    /** The part of an object that is worth keeping: no status, and nothing that {@link Meta} holds. */
    static ObjectNode rest(ObjectNode object) {
        ObjectNode rest = object.deepCopy().remove(List.of("kind", "apiVersion", "status"));
        dropLabels(rest.withObjectProperty("metadata").remove(SET_BY_THE_SERVER));
        rest.withObjectProperty("spec");
        return rest;
    }

    /** An empty map stays, as kubectl apply would miss it. */
    static void dropLabels(JsonNode metadata) {
        if (metadata instanceof ObjectNode fields) {
            fields.remove(Stream.of("labels", "annotations")
                    .filter(name -> !fields.path(name).isEmpty())
                    .toList());
        }
    }

    static Meta keeping(Meta meta, ObjectNode rest) {
        return meta.withManifest(RawJson.of(rest));
    }

    /** An edit that leaves the rest as it was shown leaves the manifest alone, so that it makes no needless version. */
    static Meta keeping(Meta meta, Editable.Edit edit, UnaryOperator<ObjectNode> rest) {
        ObjectNode wanted = rest.apply(edit.wanted());
        return wanted.equals(rest.apply(edit.shown())) ? meta : keeping(meta, wanted);
    }

    /** Kubernetes' times are whole seconds. */
    static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
