package dev.taintd.webhook;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a subscription is doing.
 *
 * @param lagSeconds the age of the oldest event that it still has to deliver
 */
record DeliveryStatus(
        @Schema(description = "How many events of the feed lie beyond its cursor.")
        long lag,

        long lagSeconds,

        @Schema(description = "Attempts that have failed since the last success.")
        int failures,

        @Nullable String lastError,
        @Nullable Instant retryAt,

        @Schema(description = "The receiver answered 410. Nothing is sent until the webhook is written again.")
        boolean disabled,

        @Nullable Instant lastDeliveredAt) {}
