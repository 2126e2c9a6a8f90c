package dev.taintd.drain;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Schema(description = "An alert that was sent with `pauseDrain`, and is firing.")
public record AlertPause(
        @Schema(description = "Its sender and fingerprint.") String holder,

        @Schema(description = "Its name and summary.") @Nullable
        String reason,

        @Nullable Instant expiresAt) {}
