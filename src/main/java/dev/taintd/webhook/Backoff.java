package dev.taintd.webhook;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** The pause before a retry. There is no last retry: an event is given up only when it is pruned. */
final class Backoff {

    private static final Duration FIRST = Duration.ofSeconds(1);
    private static final Duration MAX_DELAY = Duration.ofMinutes(5);
    private static final Duration MAX_RETRY_AFTER = Duration.ofHours(1);

    private Backoff() {}

    /** Doubles with each failure, less up to a quarter at random so that subscriptions do not retry in step. */
    static Duration after(int failures, Duration asked) {
        long doubled = Math.min(FIRST.toMillis() << Math.min(failures - 1, 20), MAX_DELAY.toMillis());
        long jittered = doubled - ThreadLocalRandom.current().nextLong(doubled / 4);
        return asked.compareTo(MAX_RETRY_AFTER) > 0
                ? MAX_RETRY_AFTER
                : Duration.ofMillis(Math.max(jittered, asked.toMillis()));
    }
}
