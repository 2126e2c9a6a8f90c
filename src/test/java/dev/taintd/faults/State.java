package dev.taintd.faults;

import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** One version of a node or pod, cut down to what the promises speak of. Taints are NoExecute, and known by key. */
sealed interface State {

    String name();

    String version();

    /** A name and a version, which together stand for one state. */
    default String id() {
        return name() + "@" + version();
    }

    record Node(String name, String version, int cpu, Set<String> taints) implements State {}

    /** An event that changes no node or pod, such as a drain's; or a batch's entry, which has only a version. */
    record Notice(String name, String version) implements State {}

    /**
     * @param node null while it is pending
     * @param graceSeconds how long it tolerates any taint
     * @param evictedFor null unless a taint evicted it
     */
    record Pod(
            String name,
            String version,
            String phase,
            String node,
            int cpu,
            int graceSeconds,
            Instant evictAt,
            String evictedFor)
            implements State {

        boolean bound() {
            return phase.equals("Bound");
        }
    }

    static State of(JsonNode resource) {
        String name = resource.get("name").asString();
        String version = resource.get("version").asString();
        if (!resource.has("phase")) {
            return new Node(name, version, resource.at("/capacity/cpu").asInt(), keys(resource.path("taints")));
        }
        String evictAt = resource.path("evictAt").stringValue(null);
        return new Pod(
                name,
                version,
                resource.get("phase").asString(),
                resource.path("nodeName").stringValue(null),
                resource.at("/requests/cpu").asInt(),
                resource.at("/tolerations/0/tolerationSeconds").asInt(),
                evictAt == null ? null : Instant.parse(evictAt),
                resource.at("/disruption/taint/key").stringValue(null));
    }

    static Set<String> keys(JsonNode taints) {
        return taints.valueStream()
                .filter(taint -> taint.get("effect").asString().equals("NoExecute"))
                .map(taint -> taint.get("key").asString())
                .collect(Collectors.toSet());
    }
}
