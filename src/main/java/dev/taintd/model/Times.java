package dev.taintd.model;

import dev.taintd.problem.Violation;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Arithmetic on deadlines that cannot overflow. */
public final class Times {

    /** The last time that RFC 3339 can spell. Anything later is never. */
    public static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999Z");

    private Times() {}

    /**
     * RFC 3339, which allows a space in place of the T.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static Instant parse(String text) {
        try {
            Instant time = OffsetDateTime.parse(text.replaceFirst("(?<=^.{10}) ", "T"))
                    .toInstant()
                    .truncatedTo(ChronoUnit.MICROS);
            if (time.isAfter(LAST)) {
                throw new IllegalArgumentException(Violation.quote(text) + " lies beyond the year 9999");
            }
            return time;
        } catch (DateTimeParseException unreadable) {
            throw new IllegalArgumentException(
                    Violation.quote(text) + " is not an RFC 3339 time with a zone, such as 2030-01-31T22:00:00Z",
                    unreadable);
        }
    }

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
