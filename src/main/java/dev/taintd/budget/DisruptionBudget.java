package dev.taintd.budget;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Impact;
import dev.taintd.model.LabelSelector;
import dev.taintd.model.Meta;
import dev.taintd.model.ShowsImpact;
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
        Integer expectedPods,

        @Schema(
                description =
                        "When an unready pod may go. By default IfHealthyBudget: while the budget has the healthy pods that it needs.")
        @Nullable
        UnhealthyPodEvictionPolicy unhealthyPodEvictionPolicy,

        @Schema(accessMode = Schema.AccessMode.READ_ONLY) @Nullable
        Status status,

        @Schema(description = Impact.ONLY_IN_ANSWERS, accessMode = Schema.AccessMode.READ_ONLY) @Nullable
        Impact impact)
        implements ShowsImpact<DisruptionBudget> {

    public enum UnhealthyPodEvictionPolicy {
        IfHealthyBudget,
        AlwaysAllow
    }

    @Schema(
            name = "BudgetStatus",
            description = "Counted when it is read. `desired` is absent while the budget lacks a replica count.")
    public record Status(int healthy, @Nullable Long desired, long disruptionsAllowed) {}

    public static final Kind<DisruptionBudget> KIND = Kind.of("DisruptionBudget", DisruptionBudget.class);

    @Override
    public DisruptionBudget withMeta(Meta newMeta) {
        return new DisruptionBudget(
                newMeta,
                selector,
                minAvailable,
                maxUnavailable,
                expectedPods,
                unhealthyPodEvictionPolicy,
                status,
                impact);
    }

    public DisruptionBudget withExpectedPods(@Nullable Integer expected) {
        return new DisruptionBudget(
                meta, selector, minAvailable, maxUnavailable, expected, unhealthyPodEvictionPolicy, status, impact);
    }

    DisruptionBudget withStatus(Status counted) {
        return new DisruptionBudget(
                meta,
                selector,
                minAvailable,
                maxUnavailable,
                expectedPods,
                unhealthyPodEvictionPolicy,
                counted,
                impact);
    }

    @Override
    public DisruptionBudget withImpact(@Nullable Impact newImpact) {
        return new DisruptionBudget(
                meta,
                selector,
                minAvailable,
                maxUnavailable,
                expectedPods,
                unhealthyPodEvictionPolicy,
                status,
                newImpact);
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
