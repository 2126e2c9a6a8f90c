package dev.taintd.eviction;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Impact;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Omits;
import dev.taintd.model.Ref;
import dev.taintd.model.Selector;
import dev.taintd.model.ShowsImpact;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.Kind;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "The brakes on all taint evictions. There is exactly one.", requiredProperties = "paused")
@Omits("namespace")
public record EvictionPolicy(
        @JsonUnwrapped Meta meta,
        boolean paused,
        @Nullable String reason,

        @Schema(description = "Without it there is no limit.") @Nullable
        Double maxPerSecond,

        List<TaintLimit> taintLimits,

        @Schema(
                description = "Only in the answer to a dry run, or to a write with a guard or `impact=true`.",
                accessMode = Schema.AccessMode.READ_ONLY)
        @Nullable
        Impact impact)
        implements ShowsImpact<EvictionPolicy> {

    /** @param labelSelector null for the whole fleet */
    @Schema(
            description = "An add that would put the key on more nodes is 409.",
            requiredProperties = {"key", "maxNodes"})
    public record TaintLimit(String key, @Nullable Selector labelSelector, int maxNodes) {

        public boolean covers(Node node) {
            return labelSelector == null || labelSelector.matches(node.meta().labels());
        }

        public boolean counts(Node node) {
            return covers(node)
                    && node.allTaints().anyMatch(held -> held.taint().key().equals(key));
        }
    }

    public static final Kind<EvictionPolicy> KIND = Kind.of("EvictionPolicy", EvictionPolicy.class);
    static final Ref REF = Ref.of("default");

    private static final EvictionPolicy NO_BRAKES = new EvictionPolicy(
            Meta.of(REF).withUid("eviction-policy").stamped(0, Instant.EPOCH), false, null, null, List.of(), null);

    public static EvictionPolicy of(Fleet fleet) {
        return fleet.find(KIND, REF).orElse(NO_BRAKES);
    }

    @Override
    public EvictionPolicy withMeta(Meta newMeta) {
        return new EvictionPolicy(newMeta, paused, reason, maxPerSecond, taintLimits, impact);
    }

    @Override
    public EvictionPolicy withImpact(@Nullable Impact newImpact) {
        return new EvictionPolicy(meta, paused, reason, maxPerSecond, taintLimits, newImpact);
    }

    public boolean isFasterThan(EvictionPolicy other) {
        return other.maxPerSecond != null && (maxPerSecond == null || maxPerSecond > other.maxPerSecond);
    }
}
