package dev.taintd.store.pod;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.taintd.json.Json;
import dev.taintd.model.Meta;
import dev.taintd.model.Ownership;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectReader;

/** A pod's three documents. Specs repeat across thousands of pods, so each is parsed and written once. */
public final class PodJson {

    private static final long CACHED_CHARACTERS = 8 << 20;

    private static final ObjectReader LABELS = Json.MAPPER.readerForMapOf(String.class);
    private static final Cache<String, PodSpec> SPECS = cache(CACHED_CHARACTERS);

    /** Without node and time of binding. A large change leaves the same few on thousands of nodes. */
    private static final Cache<String, PodStatus> CLASS_STATUSES = cache(CACHED_CHARACTERS / 8);

    /** Serializes the pods of one draft, each pod and each spec once. */
    public static final class Serializer {

        private final IdentityHashMap<PodSpec, String> specs = new IdentityHashMap<>();
        private final IdentityHashMap<Pod, PodJson> pods = new IdentityHashMap<>();
        private long characters;

        public PodJson serialize(Pod pod) {
            // A large draft serializes some things twice, rather than keep the text of all its pods.
            if (characters > CACHED_CHARACTERS) {
                specs.clear();
                pods.clear();
                characters = 0;
            }
            return pods.computeIfAbsent(pod, unknown -> {
                PodJson json = new PodJson(pod, specs.computeIfAbsent(pod.spec(), Json::write));
                characters += json.meta.length() + json.spec.length() + json.status.length();
                return json;
            });
        }
    }

    private final Pod pod;
    private final String meta;
    private final String spec;
    private final String status;

    private PodJson(Pod pod, String spec) {
        this.pod = pod;
        this.meta = Json.write(pod.meta());
        this.spec = spec;
        this.status = Json.write(pod.status());
    }

    /** @param column empty for none */
    static Map<String, String> labels(String column) {
        return column.isEmpty() ? Map.of() : LABELS.readValue(column);
    }

    static Pod read(Meta meta, String spec, String status, @Nullable Ownership ownership) {
        return new Pod(meta, readSpec(spec), Json.MAPPER.readValue(status, PodStatus.class), ownership);
    }

    /** For one class. Its status is a new object, because forecasts tell classes apart by that object's identity. */
    static Pod readOutline(Meta meta, String node, String spec, String status) {
        PodStatus shared = CLASS_STATUSES.get(
                status.replace("\"nodeName\":\"" + node + "\"", "\"nodeName\":null"),
                text -> Json.MAPPER.readValue(text, PodStatus.class));
        return new Pod(meta, readSpec(spec), shared.forClassOn(node), null);
    }

    /**
     * SQL for the first string member of this name in a pod's document; empty if it has none. It searches the text, which
     * is several times quicker than parsing it. Users' keys can match too, so the member must come before any labels.
     */
    static String stringIn(String document, String member) {
        return "split_part(split_part(pod.%s::text, '\"%s\":\"', 2), '\"', 1)".formatted(document, member);
    }

    Pod pod() {
        return pod;
    }

    String meta() {
        return meta;
    }

    String spec() {
        return spec;
    }

    String status() {
        return status;
    }

    /** {@code {"pod": …}}, in which the members of all its documents stand side by side, as in the API. */
    public String eventData() {
        StringBuilder data =
                new StringBuilder(meta.length() + spec.length() + status.length() + 16).append("{\"pod\":{");
        data.append(members(meta)).append(',').append(members(spec)).append(',').append(members(status));
        if (pod.ownership() != null) {
            data.append(',').append(members(Json.write(pod.ownership())));
        }
        return data.append("}}").toString();
    }

    static String members(String object) {
        return object.substring(1, object.length() - 1);
    }

    private static PodSpec readSpec(String spec) {
        return SPECS.get(spec, text -> Json.MAPPER.readValue(text, PodSpec.class));
    }

    private static <T> Cache<String, T> cache(long characters) {
        return Caffeine.newBuilder()
                .maximumWeight(characters)
                .weigher((String text, T parsed) -> text.length())
                .executor(Runnable::run)
                .build();
    }
}
