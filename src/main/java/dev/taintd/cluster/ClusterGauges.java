package dev.taintd.cluster;

import dev.taintd.job.BackgroundJob;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Shows the connector's report on every replica, so that one which has died does not take its gauges along. */
@Component
@ConditionalOnCluster
class ClusterGauges implements BackgroundJob {

    private static final Duration EVERY = Duration.ofSeconds(3);

    private final ClusterTable table;
    private volatile ClusterTable.@Nullable Row latest;

    ClusterGauges(ClusterTable table, MeterRegistry registry) {
        this.table = table;
        gauge(
                registry,
                "taintd.cluster.connected",
                "1 while a replica is watching the cluster",
                row -> row.leased() && row.report() != null && row.report().connected() ? 1 : 0);
        gauge(
                registry,
                "taintd.cluster.behind.seconds",
                "How long ago taintd was last in step with the cluster",
                row -> row.sinceSync() == null
                        ? Double.POSITIVE_INFINITY
                        : row.sinceSync().toMillis() / 1000.0);
        gauge(
                registry,
                "taintd.cluster.untranslated",
                "Objects of the cluster that have no current copy, up to 100",
                row -> row.report() == null ? 0 : row.report().untranslated().size());
        gauge(
                registry,
                "taintd.cluster.refused",
                "Evictions and changes to nodes that the cluster refuses, up to 100",
                row -> row.report() == null ? 0 : row.report().refused().size());
    }

    @Override
    public Duration pass() {
        try {
            latest = table.read();
            return EVERY;
        } catch (RuntimeException failed) {
            latest = null;
            throw failed;
        }
    }

    private void gauge(
            MeterRegistry registry, String name, String description, ToDoubleFunction<ClusterTable.Row> value) {
        Gauge.builder(name, () -> {
                    ClusterTable.Row row = latest;
                    return row == null ? Double.NaN : value.applyAsDouble(row);
                })
                .description(description)
                .register(registry);
    }
}
