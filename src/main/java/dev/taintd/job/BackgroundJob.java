package dev.taintd.job;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Times;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Work that every replica does by itself: one bounded pass at a time, on its own timer. */
public interface BackgroundJob {
    Duration AT_ONCE = Duration.ZERO;

    /** How often a job looks although it expects no work. */
    Duration IDLE = Duration.ofSeconds(10);

    /**
     * Looks first, and takes a turn in the write lane only if there is something to do.
     *
     * @return how long after the start of this pass the next is due
     */
    Duration pass();

    /** @param time null for never */
    static Duration until(@Nullable Instant time, Instant now) {
        Instant next = requireNonNull(Times.earlier(now.plus(IDLE), time));
        return Duration.between(now, Times.later(now, next));
    }
}
