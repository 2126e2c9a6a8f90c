package dev.taintd.store.feed;

import dev.taintd.json.Json;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Ownership;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One change, as the feed keeps it.
 *
 * @param data a JSON object
 */
public record Event(
        Position position,
        Instant time,
        String type,
        String subject,
        @Nullable String node,
        @Nullable String namespace,
        String actor,
        String data) {

    public static final String PREFIX = "dev.taintd.";
    public static final String NODE_PREFIX = PREFIX + "node.";
    public static final String POD_PREFIX = PREFIX + "pod.";
    public static final String RESTORED = PREFIX + "feed.restored";

    public static final Set<String> NODE_TYPES =
            Set.of(NODE_PREFIX + "registered", NODE_PREFIX + "updated", NODE_PREFIX + "deleted");

    /** The type of the event for a node that enters this state of a drain. */
    public static String drainStep(DrainPart.State state) {
        return PREFIX + "drain.node-" + state.name().toLowerCase(Locale.ROOT);
    }

    public boolean isAboutNode() {
        return type.startsWith(NODE_PREFIX);
    }

    public boolean isAboutPod() {
        return type.startsWith(POD_PREFIX);
    }

    public boolean isDeletion() {
        return type.endsWith(".deleted");
    }

    /** The node of a node event. */
    public Node readNode() {
        return read("node", Node.class);
    }

    /** The pod of a pod event. */
    public Pod readPod() {
        JsonNode pod = Json.MAPPER.readTree(data).path("pod");
        return new Pod(
                Json.MAPPER.treeToValue(pod, Meta.class),
                Json.MAPPER.treeToValue(pod, PodSpec.class),
                Json.MAPPER.treeToValue(pod, PodStatus.class),
                pod.has("owner") ? Json.MAPPER.treeToValue(pod, Ownership.class) : null);
    }

    /** One member of its data. */
    public <T> T read(String field, Class<T> as) {
        return Json.MAPPER.readerFor(as).at("/" + field).readValue(data);
    }
}
