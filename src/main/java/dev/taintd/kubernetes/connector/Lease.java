package dev.taintd.kubernetes.connector;

import dev.taintd.cluster.ClusterReport;
import dev.taintd.cluster.ClusterTable;
import dev.taintd.cluster.ConditionalOnCluster;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** This replica's hold on the connector. Only the connector's thread renews it. */
@Component
@ConditionalOnCluster
class Lease {

    private static final Duration RENEW_EVERY = Duration.ofSeconds(1);

    /** A call that is begun within this time of a renewal has ended before another replica can take over. */
    private static final Duration SAFE_FOR =
            ClusterTable.LEASE.minus(ClusterClient.TIMEOUT).minusSeconds(1);

    private final UUID replica = UUID.randomUUID();
    private final ClusterTable table;
    private final Every renewals = new Every(RENEW_EVERY);
    private boolean held;
    private long renewedAt;

    Lease(ClusterTable table) {
        this.table = table;
    }

    /** Takes or keeps it, once a second. */
    void renew(Supplier<ClusterReport> report, Supplier<Optional<Duration>> behind) {
        if (renewals.isDue()) {
            long began = System.nanoTime();
            held = table.renew(replica, report.get(), behind.get().orElse(null));
            renewedAt = began;
        }
    }

    /** So that the next report is not up to a second late. */
    void renewSoon() {
        renewals.hurry();
    }

    boolean isHeld() {
        return held && System.nanoTime() - renewedAt < SAFE_FOR.toNanos();
    }

    /** For a turn of the write lane, for which the connector may have waited long. */
    boolean isStillHeld() {
        return table.isHeldBy(replica);
    }

    void release() {
        table.release(replica);
    }
}
