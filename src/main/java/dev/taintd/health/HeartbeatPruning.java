package dev.taintd.health;

import dev.taintd.job.BackgroundJob;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Forgets the heartbeats of nodes that were deleted. */
@Component
class HeartbeatPruning implements BackgroundJob {
    private final HeartbeatTable heartbeats;

    HeartbeatPruning(HeartbeatTable heartbeats) {
        this.heartbeats = heartbeats;
    }

    @Override
    public Duration pass() {
        return heartbeats.forgetDeletedNodes() ? AT_ONCE : Duration.ofHours(1);
    }
}
