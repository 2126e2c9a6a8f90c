package dev.taintd.job;

import dev.taintd.problem.OutOfMemory;
import dev.taintd.store.Feed;
import dev.taintd.store.jdbc.Outages;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Runs every {@link BackgroundJob} on Spring's task scheduler, never two passes of one job at once. */
@Configuration(proxyBeanMethods = false)
@EnableScheduling
@ConditionalOnBooleanProperty(name = "taintd.background-jobs", matchIfMissing = true)
class JobScheduler {
    private static final Logger LOG = LoggerFactory.getLogger(JobScheduler.class);
    private static final Duration AFTER_FAILURE = Duration.ofMillis(500);
    private static final long MIN_REST_NANOS = 10_000_000;
    private static final long MAX_REST_NANOS = 250_000_000;

    private final List<BackgroundJob> jobs;
    private final Feed feed;
    private final TaskScheduler scheduler;
    private volatile boolean stopped;

    JobScheduler(List<BackgroundJob> jobs, Feed feed, TaskScheduler scheduler) {
        this.jobs = jobs;
        this.feed = feed;
        this.scheduler = scheduler;
    }

    /** A thread for each job, so that none waits for another, and one for other scheduled work. */
    @Bean
    static ThreadPoolTaskSchedulerCustomizer threadForEachJob(ListableBeanFactory beans) {
        return scheduler -> scheduler.setPoolSize(beans.getBeanNamesForType(BackgroundJob.class).length + 1);
    }

    @EventListener(ContextRefreshedEvent.class)
    void start() {
        for (BackgroundJob job : jobs) {
            Loop loop = new Loop(job);
            if (job instanceof EventDrivenJob driven) {
                feed.watch(driven::isWokenBy, loop::wake);
            }
            loop.schedule(0);
        }
    }

    @EventListener(ContextClosedEvent.class)
    @Order(Ordered.HIGHEST_PRECEDENCE)
    void stop() {
        stopped = true;
    }

    private final class Loop implements Runnable {
        private final BackgroundJob job;
        private final Object passing = new Object();

        /** Null while a pass runs. */
        private @Nullable ScheduledFuture<?> next;

        /** A wake-up that comes during a pass is remembered, because the pass may already have looked. */
        private boolean woken;

        /** A busy feed would keep a job running for ever, so a wake-up waits for twice as long as the last pass took. */
        private long restedAt = System.nanoTime();

        Loop(BackgroundJob job) {
            this.job = job;
        }

        synchronized void wake() {
            if (!woken) {
                woken = true;
                long rest = restedAt - System.nanoTime();
                if (next != null && next.getDelay(TimeUnit.NANOSECONDS) > rest && next.cancel(false)) {
                    schedule(rest);
                }
            }
        }

        @Override
        public void run() {
            // A pass that wake() cancelled may have started all the same.
            synchronized (passing) {
                begin();
                long began = System.nanoTime();
                Duration wait = pass();
                end(wait.toNanos(), System.nanoTime() - began);
            }
        }

        private synchronized void begin() {
            next = null;
            woken = false;
        }

        private synchronized void end(long wait, long took) {
            long rest = Math.max(MIN_REST_NANOS, Math.min(MAX_REST_NANOS, 2 * took));
            restedAt = System.nanoTime() + rest;
            schedule(woken ? Math.min(wait - took, rest) : wait - took);
        }

        private synchronized void schedule(long nanos) {
            if (next != null) {
                next.cancel(false);
            }
            if (!stopped) {
                next = scheduler.schedule(this, scheduler.getClock().instant().plusNanos(nanos));
            }
        }

        private Duration pass() {
            try {
                return stopped ? BackgroundJob.IDLE : job.pass();
            } catch (RuntimeException | Error failure) {
                OutOfMemory.exitIfCauseOf(failure);
                if (Outages.isTemporary(failure)) {
                    LOG.debug("{} waits for the database: {}", job.getClass().getSimpleName(), failure.toString());
                } else {
                    LOG.error("{} failed, and will run again", job.getClass().getSimpleName(), failure);
                }
                return AFTER_FAILURE;
            }
        }
    }
}
