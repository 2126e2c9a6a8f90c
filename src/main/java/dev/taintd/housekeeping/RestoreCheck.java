package dev.taintd.housekeeping;

import dev.taintd.job.BackgroundJob;
import dev.taintd.store.feed.Restores;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** A write finds a restore at once. This is for the readers of a fleet in which nobody writes. */
@Component
class RestoreCheck implements BackgroundJob {

    private static final Duration EVERY = Duration.ofSeconds(2);

    private final Restores restores;

    RestoreCheck(Restores restores) {
        this.restores = restores;
    }

    @Override
    public Duration pass() {
        restores.mark();
        return EVERY;
    }
}
