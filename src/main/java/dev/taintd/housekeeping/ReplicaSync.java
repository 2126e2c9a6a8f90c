package dev.taintd.housekeeping;

import dev.taintd.job.BackgroundJob;
import dev.taintd.store.Store;
import dev.taintd.store.feed.Position;
import dev.taintd.store.feed.Restores;
import dev.taintd.store.fleet.FleetCache;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** How streams and background jobs learn of other replicas' writes. NOTIFY would serialize commits and fail behind a pooler. */
@Component
class ReplicaSync implements BackgroundJob {
    private static final Duration WHILE_OTHERS_WRITE = Duration.ofMillis(50);
    private static final Duration WHILE_QUIET = Duration.ofMillis(250);
    private static final int POLLS_UNTIL_QUIET = 200;

    /** A write finds a restore at once. This is for the readers of a fleet in which nobody writes. */
    private static final int POLLS_BETWEEN_RESTORE_CHECKS = 20;

    private final Store store;
    private final Restores restores;
    private long polls;
    private final FleetCache fleetCache;
    private int quietPolls = POLLS_UNTIL_QUIET;

    ReplicaSync(Store store, Restores restores, FleetCache fleetCache) {
        this.restores = restores;
        this.store = store;
        this.fleetCache = fleetCache;
    }

    @Override
    public Duration pass() {
        if (++polls % POLLS_BETWEEN_RESTORE_CHECKS == 0) {
            restores.mark();
        }
        Position known = fleetCache.copy().position();
        quietPolls = store.view().position().equals(known) ? Math.min(quietPolls + 1, POLLS_UNTIL_QUIET) : 0;
        return quietPolls < POLLS_UNTIL_QUIET ? WHILE_OTHERS_WRITE : WHILE_QUIET;
    }
}
