package dev.taintd.kubernetes.connector;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.budget.BudgetService;
import dev.taintd.cluster.ClusterReport;
import dev.taintd.cluster.ClusterSettings;
import dev.taintd.cluster.ConditionalOnCluster;
import dev.taintd.drain.MirroredDrains;
import dev.taintd.job.BackgroundJob;
import dev.taintd.job.Batches;
import dev.taintd.store.Store;
import dev.taintd.store.draft.TurnLimits;
import dev.taintd.store.pod.PodQueries;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Service;

/** Keeps a {@link Connection} going for as long as this replica holds the lease and the cluster answers. */
@Service
@ConditionalOnCluster
class Connector implements BackgroundJob {

    /** The beans that a connection's parts share. */
    @Component
    @ConditionalOnCluster
    record Parts(
            ClusterSettings settings,
            ClusterClient client,
            Lease lease,
            Store store,
            PodQueries queries,
            Copier copier,
            BudgetService budgets,
            MirroredDrains drains,
            Batches batches,
            TurnLimits limits) {}

    private static final Logger LOG = LoggerFactory.getLogger(Connector.class);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

    private final Parts parts;
    private @Nullable Connection connection;
    private @Nullable String lastError;
    private boolean stopped;

    Connector(Parts parts) {
        this.parts = parts;
    }

    @Override
    public synchronized Duration pass() {
        Lease lease = parts.lease();
        if (!lease.isHeld()) {
            // Another replica may have acted meanwhile, on changes that this one's watches have yet to show.
            disconnect();
        }
        if (stopped) {
            return IDLE;
        }
        // This fails on a replica that a newer release has superseded, which must let the lease go.
        parts.store().now();
        lease.renew(this::report, () -> Optional.ofNullable(connection).flatMap(Connection::behind));
        if (!lease.isHeld()) {
            return AFTER_FAILURE;
        }
        try {
            return work() ? AT_ONCE : POLL;
        } catch (ClusterAwayException | ClusterClient.RefusedException away) {
            disconnect();
            if (!Objects.equals(away.getMessage(), lastError)) {
                LOG.warn("The cluster is not connected: {}", away.getMessage());
            }
            lastError = away.getMessage();
            return AFTER_FAILURE;
        }
    }

    /** Lets another replica take over at once. */
    @PreDestroy
    synchronized void stop() {
        stopped = true;
        disconnect();
        parts.lease().release();
    }

    private boolean work() {
        Connection current = connection == null ? new Connection(parts) : connection;
        connection = current;
        boolean wasCaughtUp = current.isCaughtUp();
        boolean more = current.pass();
        if (!wasCaughtUp && current.isCaughtUp()) {
            LOG.info("In step with the cluster, in mode {}", parts.settings().mode());
            lastError = null;
            parts.lease().renewSoon();
            return true;
        }
        return more;
    }

    private ClusterReport report() {
        ClusterSettings.Mode mode = parts.settings().mode();
        return connection == null || !connection.isCaughtUp()
                ? new ClusterReport(
                        mode, false, requireNonNullElse(lastError, "it is reading the cluster"), List.of(), List.of())
                : new ClusterReport(mode, true, null, connection.untranslated(), connection.refused());
    }

    private void disconnect() {
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }
}
