package dev.taintd.store;

import dev.taintd.problem.ProblemType;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lets only so many callers do one sort of work at once, so that they leave connections and heap to the others. */
final class Bulkhead {
    private static final int MAX_WAIT_SECONDS = 5;

    /** Each holds one of the web server's threads. */
    private static final int MAX_WAITING = 100;

    private final Semaphore permits;
    private final String busy;

    /** @param busy completes "too many …" */
    Bulkhead(int size, String busy) {
        this.permits = new Semaphore(size, true);
        this.busy = busy;
    }

    <T> T run(Supplier<T> work) {
        if (!enter()) {
            throw ProblemType.OVERLOADED.because("too many " + busy + "; try again shortly");
        }
        try {
            return work.get();
        } finally {
            permits.release();
        }
    }

    private boolean enter() {
        try {
            return permits.getQueueLength() < MAX_WAITING && permits.tryAcquire(MAX_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
