package dev.taintd.kubernetes.translation;

import dev.taintd.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A pod template anywhere in an object's spec, found by its shape and not by the object's kind.
 *
 * @param bare it is a pod's spec alone, without metadata around it
 * @param replicas the product of the counts on the way to it
 * @param caveat why that product may be wrong; null if it can be trusted
 */
public record Embedded(
        String pointer,
        boolean bare,
        int replicas,
        @Nullable String caveat) {

    /** Any further ones count as unseen. */
    private static final int MAX_TEMPLATES = 256;

    private static final Set<String> AMOUNTS = Set.of("cpu", "cpus", "cores", "coreRequest", "memory", "gpu", "gpus");
    private static final Set<String> PLACING =
            Set.of("tolerations", "nodeSelector", "affinity", "nodeAffinity", "containers");
    private static final Set<String> REFERENCES = Set.of("workloadRef", "scaleTargetRef", "runtimeRef");
    private static final Set<String> WORKLOADS =
            Set.of("Deployment", "StatefulSet", "ReplicaSet", "DaemonSet", "Job", "CronJob", "Rollout");

    /**
     * @param unseen pointers to what shapes pods, and lies in none of the templates
     * @param amounts pointers to the resources that are stated outside them
     */
    public record Search(List<Embedded> templates, List<String> unseen, List<String> amounts) {

        public static final Search NONE = new Search(List.of(), List.of(), List.of());
    }

    public static Search in(JsonNode object) {
        Search found = new Search(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        search(object.path("spec"), "/spec", Copies.UNKNOWN, found);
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

    private static void search(JsonNode json, String pointer, Copies copies, Search found) {
        for (int index = 0; json.isArray() && index < json.size(); index++) {
            search(json.path(index), pointer + "/" + index, copies, found);
        }
        Copies here = copies.within(json, pointer);
        json.forEachEntry((name, value) -> {
            String at = Json.pointer(pointer, name);
            String word = name.toLowerCase(Locale.ROOT);
            boolean bare = hasContainers(value);
            if ((word.endsWith("template") || word.endsWith("templatespec") || word.endsWith("podspec"))
                    && (bare || hasContainers(value.path("spec")))) {
                if (found.templates.size() < MAX_TEMPLATES) {
                    found.templates.add(new Embedded(at, bare, here.ofTemplate(json, name), here.caveat()));
                } else {
                    found.unseen.add(at);
                }
            } else if ((PLACING.contains(name) || REFERENCES.contains(name))
                    ? !value.isEmpty() || !value.stringValue("").isEmpty()
                    : name.endsWith("Ref")
                            && WORKLOADS.contains(value.path("kind").stringValue(""))) {
                found.unseen.add(at);
            } else if (value.isValueNode()
                    && (AMOUNTS.contains(name) || pointer.endsWith("/requests") || pointer.endsWith("/limits"))
                    && !name.contains("storage")) {
                found.amounts.add(at);
            } else {
                search(value, at, here, found);
            }
        });
    }

    private static boolean hasContainers(JsonNode spec) {
        return spec.path("containers").path(0).isObject();
    }
}
