package dev.taintd.kubernetes.api.kinds;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.translation.References;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Toleration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The spec of a pod or of a template, between its Kubernetes shape and taintd's. */
final class PodSpecs {

    private PodSpecs() {}

    /**
     * Corrects a spec as it was given wherever admission or the native API has made it otherwise.
     *
     * @param meant what the given spec translates to
     */
    static void show(ObjectNode spec, PodSpec meant, PodSpec actual) {
        if (!spec.has("containers") || !meant.requests().equals(actual.requests())) {
            standInContainer(spec, actual);
        }
        // Release 0.1.0 stored containers without a name, which typed clients cannot read.
        Stream.of("containers", "initContainers")
                .flatMap(list -> spec.path(list).valueStream())
                .filter(JsonNode::isObject)
                .forEach(container -> ((ObjectNode) container).putIfAbsent("name", spec.stringNode("main")));
        if (!meant.tolerations().equals(actual.tolerations())) {
            JsonNode spelled = spec.path("tolerations");
            ArrayNode tolerations = spec.putArray("tolerations");
            for (Toleration toleration : actual.tolerations()) {
                int index = meant.tolerations().indexOf(toleration);
                tolerations.add(index < 0 ? Json.tree(toleration) : spelled.path(index));
            }
        }
        if (!Objects.equals(meant.nodeAffinity(), actual.nodeAffinity())) {
            set(spec.withObjectProperty("affinity"), "nodeAffinity", actual.nodeAffinity());
        }
        Map<String, Function<PodSpec, @Nullable Object>> sameShape = new LinkedHashMap<>();
        sameShape.put("nodeSelector", PodSpec::nodeSelector);
        sameShape.put("overhead", PodSpec::overhead);
        sameShape.put("priority", PodSpec::priority);
        sameShape.put("priorityClassName", PodSpec::priorityClassName);
        sameShape.put("preemptionPolicy", PodSpec::preemptionPolicy);
        sameShape.put("runtimeClassName", PodSpec::runtimeClassName);
        sameShape.put("schedulerName", PodSpec::schedulerName);
        sameShape.put("hostNetwork", PodSpec::hostNetwork);
        sameShape.forEach((name, field) -> {
            if (!Objects.equals(field.apply(meant), field.apply(actual))) {
                set(spec, name, field.apply(actual));
            }
        });
    }

    /** The wanted spec, with the stored values of all that a Kubernetes object cannot say. */
    static PodSpec keepingNativeFields(PodSpec wanted, PodSpec stored) {
        return wanted.with(spec -> {
            spec.deviceClaims = stored.deviceClaims();
            spec.group = stored.group();
            spec.groupSize = stored.groupSize();
            spec.evictedAlone = stored.evictedAlone();
            spec.expectedRunSeconds = stored.expectedRunSeconds();
            spec.stopTimeoutSeconds = stored.stopTimeoutSeconds();
        });
    }

    static List<String> claimWarnings(References references) {
        return references.equals(References.NONE)
                ? List.of()
                : List.of(
                        "resourceClaims and schedulingGroup have no effect here; send the pod to /v1/manifests with the objects that it names");
    }

    /** A file's containers take the stand-in's place. Merged with it, their requests would count twice. */
    static void dropStandIn(ObjectNode spec, JsonNode given) {
        if (!given.has("containers")) {
            spec.remove("containers");
        }
    }

    /** A native pod has requests and no containers, and clients look for requests in containers. */
    private static void standInContainer(ObjectNode spec, PodSpec actual) {
        spec.remove(List.of("initContainers", "resources", "overhead"));
        ObjectNode container = spec.putArray("containers").addObject().put("name", "main");
        if (!actual.requests().isEmpty()) {
            container.putObject("resources").set("requests", Json.tree(actual.requests()));
        }
    }

    private static void set(ObjectNode object, String field, @Nullable Object value) {
        if (value == null) {
            object.remove(field);
        } else {
            object.set(field, Json.tree(value));
        }
    }
}
