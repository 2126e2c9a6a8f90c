package dev.taintd.model;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Arithmetic on deadlines that cannot overflow. */
public final class Times {

    /** The last time that RFC 3339 can spell. Anything later is never. */
    public static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999Z");

    private Times() {}

    /** Null for never. Negative seconds count as none. */
    public static @Nullable Instant plusSeconds(Instant start, long seconds) {
        return seconds > LAST.getEpochSecond() - start.getEpochSecond()
                ? null
                : start.plusSeconds(Math.max(0, seconds));
    }

    /** The earlier of two deadlines, where null is never. */
    public static @Nullable Instant earlier(@Nullable Instant one, @Nullable Instant other) {
        return one == null || (other != null && other.isBefore(one)) ? other : one;
    }

    public static Instant later(Instant one, @Nullable Instant other) {
        return other != null && other.isAfter(one) ? other : one;
    }

    /** Whole seconds until a deadline, rounded up; 0 once it has passed. */
    public static long secondsUntil(Instant deadline, Instant now) {
        Duration left = Duration.between(now, deadline);
        return left.isNegative() ? 0 : left.plusNanos(999_999_999).toSeconds();
    }
}
