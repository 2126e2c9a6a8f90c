package dev.taintd.housekeeping;

import dev.taintd.job.BackgroundJob;
import dev.taintd.store.Store;
import dev.taintd.store.fleet.FleetCache;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** How streams and background jobs learn of other replicas' writes. NOTIFY would serialize commits and fail behind a pooler. */
@Component
class ReplicaSync implements BackgroundJob {
    private static final Duration WHILE_OTHERS_WRITE = Duration.ofMillis(50);
    private static final Duration WHILE_QUIET = Duration.ofMillis(250);

    private final Store store;
    private final FleetCache fleetCache;

    ReplicaSync(Store store, FleetCache fleetCache) {
        this.store = store;
        this.fleetCache = fleetCache;
    }

    @Override
    public Duration pass() {
        store.view();
        return fleetCache.othersWroteLately() ? WHILE_OTHERS_WRITE : WHILE_QUIET;
    }
}
