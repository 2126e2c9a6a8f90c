package dev.taintd.job;

import dev.taintd.store.feed.Signal;
import dev.taintd.store.jdbc.Outages;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Runs the background jobs. Each is a scheduled loop around one bounded pass, and every replica runs them all. */
@Configuration(proxyBeanMethods = false)
@EnableScheduling
@ConditionalOnBooleanProperty(name = "taintd.background-jobs", matchIfMissing = true)
public class BackgroundJobs {

    private static final Logger LOG = LoggerFactory.getLogger(BackgroundJobs.class);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(500);

    /** Goes again after a full batch, unless taintd is stopping. */
    public static void repeatWhile(BooleanSupplier pass) {
        boolean more = true;
        while (more && !Thread.currentThread().isInterrupted()) {
            more = pass.getAsBoolean();
        }
    }

    /** A job may be asleep, or in a loop that only an interrupt ends, and Spring would wait for it. */
    @EventListener
    void interruptAll(ContextClosedEvent closing) {
        closing.getApplicationContext()
                .getBeanProvider(ThreadPoolTaskScheduler.class)
                .forEach(scheduler -> scheduler.getScheduledExecutor().shutdownNow());
    }

    @Bean
    ThreadPoolTaskSchedulerCustomizer carryOnAfterFailure() {
        return scheduler -> scheduler.setErrorHandler(failure -> {
            if (Outages.caused(failure)) {
                LOG.debug("A background job waits for the database: {}", failure.toString());
            } else {
                LOG.error("A background job failed, and will run again", failure);
            }
            new Signal().await(PAUSE_AFTER_FAILURE);
        });
    }
}
