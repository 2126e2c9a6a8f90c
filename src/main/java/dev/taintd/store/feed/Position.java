package dev.taintd.store.feed;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in the feed.
 *
 * @param mark ties the number to this fleet's history, so that a cursor from another database is never taken
 */
public record Position(long number, long mark) {

    private static final Pattern CURSOR = Pattern.compile("([0-9]{1,18})-([0-9a-z]{1,12})");
    private static final long MARK_BITS = (1L << 40) - 1;

    /** @param origin identifies the fleet, and stays the same over a restore */
    public static Position of(long number, Instant time, long origin) {
        long micros = time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
        return new Position(number, (micros ^ ((origin * 0x9E3779B97F4A7C15L) >>> 24)) & MARK_BITS);
    }

    public static Position parse(String cursor) {
        Matcher parts = CURSOR.matcher(cursor);
        if (!parts.matches()) {
            throw ProblemType.BAD_PARAMETER.because(Violation.quote(cursor) + " is not a cursor or an event's id");
        }
        return new Position(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2), Character.MAX_RADIX));
    }

    /** The form that clients see. */
    @JsonValue
    public String cursor() {
        return number + "-" + Long.toString(mark, Character.MAX_RADIX);
    }
}
