package dev.taintd.health;

import dev.taintd.job.BackgroundJob;
import dev.taintd.store.Store;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.springframework.stereotype.Component;

/** Records that heartbeats can be taken. It never enters the write lane, so a busy lane does not pass for an outage. */
@Component
public class HeartbeatPulse implements BackgroundJob {
    private final Store store;
    private final HeartbeatTable heartbeats;
    private final HealthSettings settings;

    HeartbeatPulse(Store store, HeartbeatTable heartbeats, HealthSettings settings) {
        this.store = store;
        this.heartbeats = heartbeats;
        this.settings = settings;
    }

    @Override
    public Duration pass() {
        if (store.cachedFleet().nodes().noneMatch(node -> node.conditions() != null)) {
            return HealthMonitor.PERIOD;
        }
        heartbeats.listening(store.now(), settings.outageAfter());
        return Collections.min(List.of(IDLE, settings.outageAfter().dividedBy(3)));
    }
}
