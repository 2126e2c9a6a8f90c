package dev.taintd.budget;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.LabelSelector;
import dev.taintd.model.Meta;
import dev.taintd.model.Pod;
import dev.taintd.model.Resource;
import dev.taintd.store.fleet.Kind;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "It has exactly one of `minAvailable` and `maxUnavailable`.")
public record DisruptionBudget(
        @JsonUnwrapped Meta meta,

        @Schema(description = "`{}` picks every pod of the namespace, and no selector none.") @Nullable
        LabelSelector selector,

        @Schema(description = "A number, or a percentage such as `\"50%\"`.") @Nullable
        Share minAvailable,

        @Schema(description = "A number, or a percentage such as `\"50%\"`.") @Nullable
        Share maxUnavailable,

        @Schema(description = "Stands for the replica count when taintd owns no controller of these pods.") @Nullable
        Integer expectedPods)
        implements Resource<DisruptionBudget> {

    public static final Kind<DisruptionBudget> KIND = Kind.of("DisruptionBudget", DisruptionBudget.class);

    @Override
    public DisruptionBudget withMeta(Meta newMeta) {
        return new DisruptionBudget(newMeta, selector, minAvailable, maxUnavailable, expectedPods);
    }

    boolean selects(Pod pod) {
        return selector != null
                && pod.namespace().equals(meta.namespace())
                && selector.matches(pod.meta().labels());
    }

    /**
     * How many healthy pods it needs; null when that rests on a replica count that nobody has given.
     *
     * @param replicas summed over the controllers of its pods
     */
    @Nullable
    Long desired(long replicas) {
        if (minAvailable != null && !minAvailable.percent()) {
            return minAvailable.of(0);
        }
        long expected = replicas > 0 ? replicas : requireNonNullElse(expectedPods, 0);
        if (expected == 0) {
            return null;
        }
        return minAvailable != null
                ? minAvailable.of(expected)
                : Math.max(0, expected - requireNonNull(maxUnavailable).of(expected));
    }
}
