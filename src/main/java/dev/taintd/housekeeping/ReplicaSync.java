package dev.taintd.housekeeping;

import dev.taintd.job.BackgroundJob;
import dev.taintd.store.Store;
import dev.taintd.store.feed.Position;
import dev.taintd.store.fleet.FleetCache;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** How streams and background jobs learn of other replicas' writes. NOTIFY would serialize commits and fail behind a pooler. */
@Component
class ReplicaSync implements BackgroundJob {
    private static final Duration WHILE_OTHERS_WRITE = Duration.ofMillis(50);
    private static final Duration WHILE_QUIET = Duration.ofMillis(250);
    private static final int POLLS_UNTIL_QUIET = 200;

    private final Store store;
    private final FleetCache fleetCache;
    private int quietPolls = POLLS_UNTIL_QUIET;

    ReplicaSync(Store store, FleetCache fleetCache) {
        this.store = store;
        this.fleetCache = fleetCache;
    }

    @Override
    public Duration pass() {
        Position known = fleetCache.copy().position();
        quietPolls = store.view().position().equals(known) ? Math.min(quietPolls + 1, POLLS_UNTIL_QUIET) : 0;
        return quietPolls < POLLS_UNTIL_QUIET ? WHILE_OTHERS_WRITE : WHILE_QUIET;
    }
}
