package dev.taintd.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The time that one NoExecute taint leaves a pod.
 *
 * @param device null for a taint of the node itself
 * @param toleration null when none matches, which leaves no time
 * @param evictAt null when it lies beyond the year 9999
 */
public record Countdown(
        Taint taint,
        @Nullable DeviceId device,
        @Nullable Toleration toleration,
        Instant since,
        @Nullable Instant evictAt) {}
