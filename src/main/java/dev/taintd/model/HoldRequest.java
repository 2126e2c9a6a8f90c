package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A taint as a caller sends it.
 *
 * @param holder null for the caller
 * @param overwrite allows a change of value, and gives that value to every hold
 */
public record HoldRequest(
        @JsonUnwrapped Taint taint,
        @Nullable String holder,
        @Nullable String reason,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean overwrite,
        @Nullable Long ttlSeconds,
        @Nullable Instant startsAt,
        @Nullable Long respectBudgetsForSeconds) {

    public static HoldRequest of(Taint taint) {
        return new HoldRequest(taint, null, null, false, null, null, null);
    }

    public HoldRequest because(String newReason) {
        return new HoldRequest(taint, holder, newReason, overwrite, ttlSeconds, startsAt, respectBudgetsForSeconds);
    }

    public HoldRequest overwriting() {
        return new HoldRequest(taint, holder, reason, true, ttlSeconds, startsAt, respectBudgetsForSeconds);
    }

    /** Whether it only repeats a stored taint, as a body that was read and sent back does. */
    public boolean echoes(HeldTaint stored) {
        return taint.equals(stored.taint())
                && (startsAt == null || startsAt.equals(stored.startsAt()))
                && ttlSeconds == null
                && ((holder == null && reason == null && respectBudgetsForSeconds == null)
                        || stored.holds().stream().anyMatch(this::describes));
    }

    private boolean describes(Hold hold) {
        return (holder == null || holder.equals(hold.holder()))
                && Objects.equals(reason, hold.reason())
                && Objects.equals(startsAt, hold.startsAt())
                && hold.ttlSeconds() == null
                && Objects.equals(respectBudgetsForSeconds, hold.respectBudgetsForSeconds());
    }
}
