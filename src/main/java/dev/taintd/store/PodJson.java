package dev.taintd.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.taintd.input.Json;
import dev.taintd.model.Meta;
import dev.taintd.model.Ownership;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import org.jspecify.annotations.Nullable;

/** A pod's three documents. Specs repeat across thousands of pods, so each is parsed and written once. */
final class PodJson {

    private static final long CACHED_CHARACTERS = 8 << 20;

    private static final Cache<String, PodSpec> SPECS = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .weigher((String text, PodSpec spec) -> text.length())
            .executor(Runnable::run)
            .build();

    /** By identity: equal quantities may be spelled differently. */
    private static final Cache<PodSpec, String> TEXTS = Caffeine.newBuilder()
            .weakKeys()
            .maximumWeight(CACHED_CHARACTERS)
            .weigher((PodSpec spec, String text) -> text.length())
            .executor(Runnable::run)
            .build();

    private final Pod pod;
    private final String meta;
    private final String status;

    PodJson(Pod pod) {
        this.pod = pod;
        this.meta = Json.write(pod.meta());
        this.status = Json.write(pod.status());
    }

    static Pod read(String meta, String spec, String status, @Nullable Ownership ownership) {
        return new Pod(
                Json.MAPPER.readValue(meta, Meta.class),
                SPECS.get(spec, text -> Json.MAPPER.readValue(text, PodSpec.class)),
                Json.MAPPER.readValue(status, PodStatus.class),
                ownership);
    }

    Pod pod() {
        return pod;
    }

    String meta() {
        return meta;
    }

    String spec() {
        return TEXTS.get(pod.spec(), Json::write);
    }

    String status() {
        return status;
    }

    /** {@code {"pod": …}}, in which the members of all its documents stand side by side, as in the API. */
    String eventData() {
        String spec = spec();
        StringBuilder data =
                new StringBuilder(meta.length() + spec.length() + status.length() + 16).append("{\"pod\":{");
        data.append(members(meta)).append(',').append(members(spec)).append(',').append(members(status));
        if (pod.ownership() != null) {
            data.append(',').append(members(Json.write(pod.ownership())));
        }
        return data.append("}}").toString();
    }

    private static String members(String object) {
        return object.substring(1, object.length() - 1);
    }
}
