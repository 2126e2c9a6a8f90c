package dev.taintd.kubernetes.api.protocol;

import dev.taintd.json.Json;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Kubernetes' strategic merge patch: a merge patch in which some lists merge by a key, and which has directives. */
final class StrategicMerge {

    private static final String PATCH = "$patch";
    private static final String RETAIN_KEYS = "$retainKeys";
    private static final String ORDER = "$setElementOrder/";
    private static final String DELETE_VALUES = "$deleteFromPrimitiveList/";

    /** The key of a list of plain values, each of which is its own identity. */
    private static final String ITSELF = "";

    /** In the kinds served, a list's name settles its key. All other lists, taints and tolerations too, are replaced. */
    private static final Map<String, String> MERGE_KEYS = Map.ofEntries(
            Map.entry("addresses", "type"),
            Map.entry("conditions", "type"),
            Map.entry("containers", "name"),
            Map.entry("env", "name"),
            Map.entry("ephemeralContainers", "name"),
            Map.entry("finalizers", ITSELF),
            Map.entry("hostAliases", "ip"),
            Map.entry("imagePullSecrets", "name"),
            Map.entry("initContainers", "name"),
            Map.entry("ownerReferences", "uid"),
            Map.entry("podCIDRs", ITSELF),
            Map.entry("ports", "containerPort"),
            Map.entry("resourceClaims", "name"),
            Map.entry("schedulingGates", "name"),
            Map.entry("topologySpreadConstraints", "topologyKey"),
            Map.entry("volumeDevices", "devicePath"),
            Map.entry("volumeMounts", "mountPath"),
            Map.entry("volumes", "name"));

    private StrategicMerge() {}

    static JsonNode apply(JsonNode target, JsonNode patch) {
        if (!patch.isObject()) {
            throw malformed("it must be an object");
        }
        return mergeObject(target.deepCopy(), patch);
    }

    /** Changes the target, where that is an object. */
    private static ObjectNode mergeObject(JsonNode target, JsonNode patch) {
        ObjectNode merged =
                target instanceof ObjectNode object && directive(patch).equals("merge")
                        ? object
                        : Json.MAPPER.createObjectNode();
        if (patch.has(RETAIN_KEYS)) {
            merged.retain(patch.path(RETAIN_KEYS)
                    .valueStream()
                    .map(key -> key.stringValue(""))
                    .toList());
        }
        for (Map.Entry<String, JsonNode> field : patch.properties()) {
            String name = field.getKey();
            if (name.startsWith(DELETE_VALUES)) {
                if (merged.path(name.substring(DELETE_VALUES.length())) instanceof ArrayNode values) {
                    values.removeIf(field.getValue().valueStream().collect(Collectors.toSet())::contains);
                }
            } else if (name.startsWith(ORDER)) {
                String list = name.substring(ORDER.length());
                if (merged.has(list) && !patch.has(list) && MERGE_KEYS.containsKey(list)) {
                    merged.set(list, mergeList(list, merged.path(list), patch));
                }
            } else if (!name.equals(PATCH) && !name.equals(RETAIN_KEYS)) {
                mergeField(merged, name, patch);
            }
        }
        return merged;
    }

    private static void mergeField(ObjectNode merged, String name, JsonNode patch) {
        JsonNode value = patch.path(name);
        if (value.isNull() || directive(value).equals("delete")) {
            merged.remove(name);
        } else if (value.isObject()) {
            merged.set(name, mergeObject(merged.path(name), value));
        } else if (value.isArray() && MERGE_KEYS.containsKey(name)) {
            merged.set(name, mergeList(name, merged.path(name), patch));
        } else {
            merged.set(name, value);
        }
    }

    /** @param parent the object of the patch that holds the list and its order */
    private static ArrayNode mergeList(String name, JsonNode stored, JsonNode parent) {
        String key = MERGE_KEYS.getOrDefault(name, ITSELF);
        JsonNode changes = parent.path(name);
        boolean replace =
                changes.valueStream().anyMatch(change -> directive(change).equals("replace"));
        // A stored list may repeat a key, as ports do for TCP and UDP: a change goes to the first of them.
        Map<JsonNode, List<JsonNode>> entries = new LinkedHashMap<>();
        if (!replace) {
            stored.forEach(entry -> entries.computeIfAbsent(identity(entry, key), id -> new ArrayList<>())
                    .add(entry));
        }
        List<JsonNode> storedOrder = List.copyOf(entries.keySet());
        for (JsonNode change : changes) {
            JsonNode id = identity(change, key);
            if (directive(change).equals("replace")) {
                continue;
            }
            if (id.isMissingNode()) {
                throw malformed("an entry of " + name + " lacks its merge key, " + key);
            }
            if (directive(change).equals("delete")) {
                entries.remove(id);
            } else {
                List<JsonNode> same =
                        entries.computeIfAbsent(id, added -> new ArrayList<>(List.of(MissingNode.getInstance())));
                same.set(0, change.isObject() ? mergeObject(same.get(0), change) : change);
            }
        }
        List<JsonNode> named = Stream.concat(parent.path(ORDER + name).valueStream(), changes.valueStream())
                .map(entry -> identity(entry, key))
                .filter(entries::containsKey)
                .distinct()
                .toList();
        ArrayNode merged = Json.MAPPER.createArrayNode();
        interleave(named, storedOrder).forEach(id -> merged.addAll(entries.getOrDefault(id, List.of())));
        return merged;
    }

    /** The patch's entries in its order; one that it does not name stays ahead of those that it preceded. */
    private static List<JsonNode> interleave(List<JsonNode> named, List<JsonNode> stored) {
        Set<JsonNode> isNamed = new HashSet<>(named);
        Map<JsonNode, Integer> places = new HashMap<>();
        stored.forEach(id -> places.put(id, places.size()));
        List<JsonNode> order = new ArrayList<>();
        int passed = 0;
        for (JsonNode id : named) {
            int place = Math.max(passed, places.getOrDefault(id, 0));
            stored.subList(passed, place).stream()
                    .filter(other -> !isNamed.contains(other))
                    .forEach(order::add);
            order.add(id);
            passed = place;
        }
        stored.stream().skip(passed).filter(other -> !isNamed.contains(other)).forEach(order::add);
        return order;
    }

    private static JsonNode identity(JsonNode entry, String key) {
        return key.equals(ITSELF) ? entry : entry.path(key);
    }

    private static String directive(JsonNode patch) {
        String directive = patch.has(PATCH) ? patch.path(PATCH).stringValue("") : "merge";
        if (!List.of("merge", "replace", "delete").contains(directive)) {
            throw malformed(PATCH + " must be merge, replace or delete");
        }
        return directive;
    }

    private static ProblemException malformed(String cause) {
        return ProblemType.UNREADABLE.because("the strategic merge patch cannot be applied: " + cause);
    }
}
