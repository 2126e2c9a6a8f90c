package dev.taintd.webhook;

import java.time.Duration;

/** How one attempt ended. */
sealed interface DeliveryResult {

    record Delivered() implements DeliveryResult {}

    /** The receiver wants no more. */
    record Gone() implements DeliveryResult {}

    /** An attempt to repeat, but no sooner than the receiver asked. */
    record Failed(String error, Duration retryAfter) implements DeliveryResult {

        static Failed because(String error) {
            return new Failed(error, Duration.ZERO);
        }
    }
}
