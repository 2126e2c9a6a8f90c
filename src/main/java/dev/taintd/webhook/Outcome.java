package dev.taintd.webhook;

import java.time.Duration;

/** How one attempt ended. */
public sealed interface Outcome {

    record Delivered() implements Outcome {}

    /** The receiver wants no more. */
    record Gone() implements Outcome {}

    /** An attempt to repeat, but no sooner than the receiver asked. */
    record Failed(String error, Duration retryAfter) implements Outcome {

        static Failed because(String error) {
            return new Failed(error, Duration.ZERO);
        }
    }
}
