package dev.taintd.webhook;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a subscription is doing.
 *
 * @param lag how many events of the feed, of any type, lie beyond its cursor
 * @param lagSeconds the age of the oldest event that it still has to deliver
 * @param failures attempts that have failed since the last success
 * @param disabled the receiver answered 410; nothing is sent until the subscription is written again
 */
record DeliveryStatus(
        long lag,
        long lagSeconds,
        int failures,
        @Nullable String lastError,
        @Nullable Instant retryAt,
        boolean disabled,
        @Nullable Instant lastDeliveredAt) {}
