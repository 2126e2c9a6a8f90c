package dev.taintd.housekeeping;

import dev.taintd.job.BackgroundJobs;
import dev.taintd.store.feed.FeedTable;
import dev.taintd.store.pod.PodTable;
import java.time.Duration;
import java.time.Instant;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.validation.annotation.Validated;

/** Prunes old events and ended pods, in small batches and without a trace in the feed. */
@Component
public class Pruning {

    @Validated
    @ConfigurationProperties("taintd.retention")
    record Settings(
            @DefaultValue("30d") @DurationMin(seconds = 1) Duration events,
            @DefaultValue("7d") @DurationMin(seconds = 1) Duration pods) {}

    private static final int BATCH = 2000;

    private final Settings settings;
    private final FeedTable feed;
    private final PodTable pods;

    Pruning(Settings settings, FeedTable feed, PodTable pods) {
        this.settings = settings;
        this.feed = feed;
        this.pods = pods;
    }

    /** @return whether there may be more to prune */
    public boolean pass() {
        Instant now = feed.head().now();
        int events = feed.prune(now.minus(settings.events()), BATCH);
        return pods.prune(now.minus(settings.pods()), BATCH) == BATCH || events == BATCH;
    }

    @Scheduled(fixedDelay = 1000)
    void run() {
        BackgroundJobs.repeatWhile(this::pass);
    }
}
