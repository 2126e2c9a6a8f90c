package dev.taintd.kubernetes.connector;

import java.time.Duration;

/** Spaces out a part of the connector's pass. It is due at first. */
final class Every {

    private final long nanos;
    private long next = System.nanoTime();

    Every(Duration period) {
        this.nanos = period.toNanos();
    }

    /** True once in each period. */
    boolean isDue() {
        long now = System.nanoTime();
        if (now - next < 0) {
            return false;
        }
        next = now + nanos;
        return true;
    }

    void hurry() {
        next = System.nanoTime();
    }
}
