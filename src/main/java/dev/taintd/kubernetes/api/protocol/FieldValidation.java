package dev.taintd.kubernetes.api.protocol;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.translation.FieldType;
import dev.taintd.kubernetes.translation.Slips;
import dev.taintd.model.Quantity;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.web.Parameters;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.Spelling;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What to do about a field that Kubernetes does not know. A value of the wrong type is always refused: taintd hands
 * objects back as they were given, and one such value would break every typed client's list.
 */
public enum FieldValidation {
    Ignore,
    Warn,
    Strict;

    /** A slip in these would change who is evicted, so it is never passed over. */
    private static final Set<String> ALWAYS_STRICT = Set.of("Taint", "Toleration");

    /** Typed clients, such as Python's, fail on a whole list if one object lacks these. */
    private static final Map<String, List<String>> REQUIRED = Map.ofEntries(
            Map.entry("Container", List.of("name")),
            Map.entry("EphemeralContainer", List.of("name")),
            Map.entry("ContainerPort", List.of("containerPort")),
            Map.entry("EnvVar", List.of("name")),
            Map.entry("Volume", List.of("name")),
            Map.entry("VolumeMount", List.of("name", "mountPath")),
            Map.entry("HostPathVolumeSource", List.of("path")),
            Map.entry("PersistentVolumeClaimVolumeSource", List.of("claimName")),
            Map.entry("KeyToPath", List.of("key", "path")),
            Map.entry("ConfigMapKeySelector", List.of("key")),
            Map.entry("SecretKeySelector", List.of("key")),
            Map.entry("ObjectFieldSelector", List.of("fieldPath")),
            Map.entry("HTTPGetAction", List.of("port")),
            Map.entry("TCPSocketAction", List.of("port")),
            Map.entry("PodAffinityTerm", List.of("topologyKey")),
            Map.entry("WeightedPodAffinityTerm", List.of("weight", "podAffinityTerm")),
            Map.entry("TopologySpreadConstraint", List.of("maxSkew", "topologyKey", "whenUnsatisfiable")),
            Map.entry("PodSchedulingGate", List.of("name")),
            Map.entry("NodeAddress", List.of("address", "type")),
            Map.entry("OwnerReference", List.of("apiVersion", "kind", "name", "uid")));

    public static FieldValidation of(HttpServletRequest request) {
        String given = requireNonNullElse(request.getParameter("fieldValidation"), "");
        return given.isEmpty()
                ? Warn
                : Parameters.parsed("fieldValidation", given, text -> Spelling.constant(text, List.of(values())));
    }

    /** Takes nulls and unknown fields out of the object, and returns the warnings for its sender. */
    public List<String> prune(ObjectNode object, ApiResource resource) {
        Slips.refuse(object, resource.kind(), resource.apiVersion());
        List<String> unknown = new ArrayList<>();
        Input.read(object, in -> {
            check(in, resource.shape(), "", unknown);
            return in;
        });
        if (this == Strict && !unknown.isEmpty()) {
            throw ProblemType.UNREADABLE.because(
                    "%1$s in version \"v1\" cannot be handled as a %1$s: strict decoding error: %2$s"
                            .formatted(
                                    resource.kind(),
                                    String.join(", ", unknown.subList(0, Math.min(unknown.size(), 20)))));
        }
        return this == Warn ? unknown : List.of();
    }

    private static void check(Input in, FieldType shape, String pointer, List<String> unknown) {
        JsonNode json = in.json();
        FieldType.Form form = shape.form();
        // To Input an empty string is an absent value of any type, but to a typed client it is a string.
        if (json.isString() && !in.present() && form != FieldType.Form.STRING && form != FieldType.Form.INT_OR_STRING) {
            in.fault("may not be an empty string");
            return;
        }
        switch (form) {
            case STRING -> in.text();
            case BOOLEAN -> in.flag(false);
            case INT32 -> in.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
            case INT64 -> in.number(Long.MIN_VALUE, Long.MAX_VALUE);
            case QUANTITY -> {
                if (!json.isNumber()) {
                    in.parsed(Quantity::parse);
                }
            }
            case INT_OR_STRING -> {
                if (!json.isString()) {
                    in.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
                }
            }
            case LIST -> {
                List<Input> entries = in.list(Integer.MAX_VALUE, entry -> entry);
                for (int index = 0; index < entries.size(); index++) {
                    check(entries.get(index), shape.element(), pointer + "/" + index, unknown);
                }
            }
            case MAP ->
                in.map(key -> true, entry -> entry)
                        .forEach((key, entry) -> check(entry, shape.element(), Json.pointer(pointer, key), unknown));
            case OBJECT -> checkFields(in, shape, pointer, unknown);
        }
    }

    private static void checkFields(Input in, FieldType shape, String pointer, List<String> unknown) {
        Map<String, Input> given = in.map(key -> true, field -> field);
        if (!(in.json() instanceof ObjectNode object) || shape.fields().isEmpty()) {
            return;
        }
        REQUIRED.getOrDefault(shape.name(), List.of()).stream()
                .filter(name -> !object.hasNonNull(name))
                .forEach(name -> in.get(name).required());
        given.forEach((name, field) -> {
            FieldType known = shape.fields().get(name);
            if (known == null && ALWAYS_STRICT.contains(shape.name())) {
                field.fault(Spelling.unknown("field", name, shape.fields().keySet()));
            } else if (known == null) {
                unknown.add("unknown field " + Violation.quote(Status.field(Json.pointer(pointer, name))));
                object.remove(name);
            } else if (field.written()) {
                check(field, known, Json.pointer(pointer, name), unknown);
            } else {
                object.remove(name);
            }
        });
    }
}
