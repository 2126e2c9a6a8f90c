package dev.taintd.model;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Why a pod stays past its deadline.
 *
 * @param forcedAt when it goes regardless of the budget; null if its taint lapses first
 */
public record HeldBack(
        HeldBy by, @Nullable String budget, @Nullable Instant forcedAt) {
    public static final HeldBack PAUSED = new HeldBack(HeldBy.Paused, null, null);
    public static final HeldBack RATE_LIMIT = new HeldBack(HeldBy.RateLimit, null, null);

    @Override
    public String toString() {
        return switch (by) {
            case Paused -> "the pause";
            case RateLimit -> "the rate limit";
            case Budget ->
                "the budget " + budget + (forcedAt == null ? "" : " until " + forcedAt.truncatedTo(ChronoUnit.SECONDS));
            case Source -> "its cluster, which has to end it";
        };
    }
}
