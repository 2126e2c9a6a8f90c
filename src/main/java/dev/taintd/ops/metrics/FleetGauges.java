package dev.taintd.ops.metrics;

import dev.taintd.access.Caller;
import dev.taintd.backlog.Backlog;
import dev.taintd.budget.BudgetService;
import dev.taintd.drain.DrainStatus;
import dev.taintd.job.BackgroundJob;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldBy;
import dev.taintd.store.Store;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodCounts;
import dev.taintd.store.pod.PodQueries;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Shows the latest sample. A scrape never reaches the database; while that is away, the gauges are NaN. */
@Component
class FleetGauges implements BackgroundJob {

    /** Between these two, the samples take a fiftieth of the time, so counting a large fleet slows nothing down. */
    private static final Duration MIN_INTERVAL = Duration.ofSeconds(3);

    private static final Duration MAX_INTERVAL = Duration.ofSeconds(15);

    private final Store store;
    private final PodQueries queries;
    private final PodCounts counts;
    private final BudgetService budgets;
    private final Backlog backlog;
    private final TaintGauges taints;
    private final DrainGauges drains;
    private volatile @Nullable Sample latest;

    FleetGauges(
            Store store,
            PodQueries queries,
            PodCounts counts,
            BudgetService budgets,
            Backlog backlog,
            MeterRegistry registry) {
        this.backlog = backlog;
        this.store = store;
        this.queries = queries;
        this.counts = counts;
        this.budgets = budgets;
        this.taints = new TaintGauges(registry);
        this.drains = new DrainGauges(registry);
        register(registry);
    }

    @Override
    public Duration pass() {
        long began = System.nanoTime();
        try {
            latest = store.read(Caller.SYSTEM, draft -> {
                taints.show(draft.fleet(), draft.now());
                drains.show(draft.fleet(), draft.now());
                return Sample.of(draft, queries, counts, budgets, backlog);
            });
            Duration took = Duration.ofNanos(System.nanoTime() - began);
            return Collections.min(
                    List.of(MAX_INTERVAL, Collections.max(List.of(MIN_INTERVAL, took.multipliedBy(50)))));
        } catch (RuntimeException failed) {
            latest = null;
            taints.show(new Fleet(), Instant.EPOCH);
            drains.show(new Fleet(), Instant.EPOCH);
            throw failed;
        }
    }

    private void register(MeterRegistry registry) {
        Gauge.builder("taintd.database.up", () -> latest == null ? 0 : 1)
                .description("1 if this replica could read the database when it last tried")
                .register(registry);
        gauge(
                        "taintd.pods.pending",
                        "Pods that wait for a node",
                        fleet -> fleet.pods().pending())
                .register(registry);
        gauge(
                        "taintd.pods.counting.down",
                        "Pods that have a deadline",
                        fleet -> fleet.pods().countingDown())
                .register(registry);
        gauge(
                        "taintd.pods.stopping",
                        "Evicted pods that may still be running",
                        fleet -> fleet.pods().stopping())
                .register(registry);
        gauge("taintd.pods.overdue", "Pods over a second past their deadline that no brake holds", Sample::overdue)
                .register(registry);
        for (HeldBy brake : HeldBy.values()) {
            gauge(
                            "taintd.pods.held",
                            "Pods over a second past their deadline that a brake holds",
                            fleet -> fleet.held().getOrDefault(brake, 0L))
                    .tag("by", brake.name())
                    .register(registry);
        }
        gauge(
                        "taintd.backlog.failed",
                        "Pods and nodes that could not be brought in step with a change",
                        Sample::failedFollowUps)
                .register(registry);
        gauge("taintd.evictions.paused", "1 while the eviction policy is paused", fleet -> fleet.paused() ? 1 : 0)
                .register(registry);
        for (DrainStatus.Phase phase : DrainStatus.Phase.values()) {
            gauge(
                            "taintd.drains",
                            "Drains in this phase",
                            fleet -> fleet.drains().byPhase().getOrDefault(phase, 0L))
                    .tag("phase", phase.name())
                    .register(registry);
        }
        for (DrainPart.State state : DrainPart.State.values()) {
            gauge(
                            "taintd.drain.nodes",
                            "Nodes in this state, over the drains that are not Done",
                            fleet -> fleet.drains().nodes().getOrDefault(state, 0L))
                    .tag("state", state.name())
                    .register(registry);
        }
        gauge(
                        "taintd.drain.idle.seconds",
                        "The longest that a running drain has gone without a step, time outside its windows aside",
                        fleet -> fleet.drains().idle().toSeconds())
                .register(registry);
        gauge("taintd.nodes", "Registered nodes", Sample::nodes).register(registry);
        for (Effect effect : List.of(Effect.NoSchedule, Effect.PreferNoSchedule, Effect.NoExecute)) {
            gauge(
                            "taintd.nodes.tainted",
                            "Nodes with a taint of this effect in force",
                            fleet -> fleet.tainted().getOrDefault(effect, 0L))
                    .tag("effect", effect.name())
                    .register(registry);
        }
    }

    private Gauge.Builder<?> gauge(String name, String description, ToLongFunction<Sample> value) {
        return Gauge.builder(name, () -> {
                    Sample sample = latest;
                    return sample == null ? Double.NaN : value.applyAsLong(sample);
                })
                .description(description);
    }
}
