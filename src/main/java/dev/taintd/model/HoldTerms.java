package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a holder says about its hold. A new field of a hold goes here, and the compiler then points at its reader. */
public record HoldTerms(
        @Nullable String reason,

        @Schema(description = "Makes it a maintenance window. Running pods show their `evictAt` in advance.") @Nullable
        Instant startsAt,

        @Schema(description = "The hold lapses this long after the latest add, or after `startsAt` if that is later.")
        @Nullable
        Long ttlSeconds,

        @Schema(description = "Disruption budgets may hold its evictions back this long past the deadline.") @Nullable
        Long respectBudgetsForSeconds) {
    public static final HoldTerms NONE = because(null);

    public static HoldTerms because(@Nullable String reason) {
        return new HoldTerms(reason, null, null, null);
    }

    public HoldTerms startingAt(@Nullable Instant start) {
        return new HoldTerms(reason, start, ttlSeconds, respectBudgetsForSeconds);
    }
}
