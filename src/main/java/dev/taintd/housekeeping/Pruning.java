package dev.taintd.housekeeping;

import dev.taintd.job.BackgroundJob;
import dev.taintd.store.feed.EventTable;
import dev.taintd.store.feed.FeedTable;
import dev.taintd.store.node.HoldRepository;
import dev.taintd.store.pod.PodTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;
import org.springframework.validation.annotation.Validated;

/** Prunes old events, ended pods and ended holds, in small batches and without a trace in the feed. */
@Component
public class Pruning implements BackgroundJob {

    @Validated
    @ConfigurationProperties("taintd.retention")
    record Settings(
            @DefaultValue("30d") @DurationMin(seconds = 1) Duration events,
            @DefaultValue("7d") @DurationMin(seconds = 1) Duration pods,
            @DefaultValue("400d") @DurationMin(seconds = 1) Duration holds) {}

    private static final int BATCH = 2000;

    private final Settings settings;
    private final FeedTable feed;
    private final EventTable eventTable;
    private final PodTable pods;
    private final HoldRepository holds;

    Pruning(Settings settings, FeedTable feed, EventTable eventTable, PodTable pods, HoldRepository holds) {
        this.settings = settings;
        this.feed = feed;
        this.eventTable = eventTable;
        this.pods = pods;
        this.holds = holds;
    }

    @Override
    public Duration pass() {
        Instant now = feed.head().now();
        int events = eventTable.prune(now.minus(settings.events()), BATCH);
        int endedPods = pods.prune(now.minus(settings.pods()), BATCH);
        int endedHolds = holds.prune(now.minus(settings.holds()), BATCH);
        if (events == BATCH || endedPods == BATCH || endedHolds == BATCH) {
            return AT_ONCE;
        }
        return Collections.min(List.of(
                IDLE,
                settings.events().dividedBy(4),
                settings.pods().dividedBy(4),
                settings.holds().dividedBy(4)));
    }
}
