package dev.taintd.kubernetes.translation;

import dev.taintd.json.Json;
import dev.taintd.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * A pod template anywhere in an object's spec, found by its shape and not by the object's kind.
 *
 * @param bare it is a pod's spec alone, without metadata around it
 * @param replicas the product of the counts on the way to it
 */
public record Embedded(String pointer, boolean bare, int replicas) {

    private static final int MAX_TEMPLATES = 256;
    private static final Set<String> PLACING =
            Set.of("tolerations", "nodeSelector", "affinity", "nodeAffinity", "containers");
    private static final Set<String> REFERENCES = Set.of("workloadRef", "scaleTargetRef", "runtimeRef");
    private static final Set<String> WORKLOADS =
            Set.of("Deployment", "StatefulSet", "ReplicaSet", "DaemonSet", "Job", "CronJob", "Rollout");

    /** @param unseen pointers to what shapes pods, and lies in none of the templates */
    public record Search(List<Embedded> templates, List<String> unseen) {}

    public static Search in(JsonNode object) {
        Search found = new Search(new ArrayList<>(), new ArrayList<>());
        search(object.path("spec"), "/spec", 1, found);
        if (found.templates.size() > MAX_TEMPLATES) {
            throw ProblemException.invalid("/spec", "has more than " + MAX_TEMPLATES + " pod templates");
        }
        return found;
    }

    public Map<String, String> labels(JsonNode object) {
        return object.at(pointer)
                .at("/metadata/labels")
                .propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, label -> label.getValue().stringValue("")));
    }

    public String specPointer() {
        return bare ? pointer : pointer + "/spec";
    }

    private static void search(JsonNode json, String pointer, long copies, Search found) {
        for (int index = 0; json.isArray() && index < json.size(); index++) {
            search(json.path(index), pointer + "/" + index, copies, found);
        }
        long here = times(
                times(copies, count(json, "replicas", 1)),
                times(
                        count(json, "numOfHosts", 1),
                        Math.min(count(json, "parallelism", 1), count(json, "completions", Integer.MAX_VALUE))));
        json.forEachEntry((name, value) -> {
            String at = Json.pointer(pointer, name);
            String word = name.toLowerCase(Locale.ROOT);
            boolean bare = hasContainers(value);
            if ((word.endsWith("template") || word.endsWith("templatespec") || word.endsWith("podspec"))
                    && (bare || hasContainers(value.path("spec")))) {
                found.templates.add(new Embedded(
                        at, bare && !word.contains("template"), (int) times(here, shareOfGroup(json, name))));
            } else if ((PLACING.contains(name) || REFERENCES.contains(name))
                    ? !value.isEmpty() || !value.stringValue("").isEmpty()
                    : name.endsWith("Ref")
                            && WORKLOADS.contains(value.path("kind").stringValue(""))) {
                found.unseen.add(at);
            } else {
                search(value, at, here, found);
            }
        });
    }

    /** Where a group has a size, a leader's template makes one of its pods and the other template the rest. */
    private static long shareOfGroup(JsonNode group, String template) {
        long leaders = group.has("leaderTemplate") ? 1 : 0;
        return template.equals("leaderTemplate") ? 1 : Math.max(0, count(group, "size", 1 + leaders) - leaders);
    }

    private static boolean hasContainers(JsonNode spec) {
        return spec.path("containers").path(0).isObject();
    }

    private static long count(JsonNode object, String field, long otherwise) {
        return Math.min(Integer.MAX_VALUE, Math.max(0, object.path(field).longValue(otherwise)));
    }

    private static long times(long one, long other) {
        return Math.min(Integer.MAX_VALUE, one * other);
    }
}
