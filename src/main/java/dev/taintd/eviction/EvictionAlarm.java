package dev.taintd.eviction;

import dev.taintd.store.feed.Signal;
import java.time.Duration;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Lets the evictor sleep until the next deadline, and wakes it when a write sets an earlier one. */
@Component
class EvictionAlarm {

    private final Signal signal = new Signal();

    /** While the evictor is awake any new deadline counts, because it may already have looked. */
    private volatile Instant asleepUntil = Instant.MAX;

    void expect(Instant deadline) {
        if (deadline.isBefore(asleepUntil)) {
            signal.raise();
        }
    }

    void sleep(Instant now, Instant until) {
        asleepUntil = until;
        signal.await(Duration.between(now, until));
        asleepUntil = Instant.MAX;
    }
}
