package dev.taintd.store.feed;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A wake-up call that is remembered: one that comes while its owner is at work ends the next wait at once. */
public final class Signal {

    private final Semaphore raised = new Semaphore(0);

    public void raise() {
        if (raised.availablePermits() == 0) {
            raised.release();
        }
    }

    /** Waits to be raised, and lowers it again. False if the time ran out or the thread was told to stop. */
    public boolean await(Duration longest) {
        try {
            boolean wasRaised = raised.tryAcquire(longest.toNanos(), TimeUnit.NANOSECONDS);
            return raised.drainPermits() > 0 || wasRaised;
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
