package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * @param device null for a taint of the node itself
 * @param evictAt null when it lies beyond the year 9999
 */
@Schema(description = "One taint that limits a pod's stay.")
public record Countdown(
        Taint taint,
        @Nullable DeviceId device,

        @Schema(description = "The one that decided; absent if none matches.") @Nullable
        Toleration toleration,

        Instant since,
        @Nullable Instant evictAt) {}
