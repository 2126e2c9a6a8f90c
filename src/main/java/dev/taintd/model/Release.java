package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "A hold to let go of.", requiredProperties = "key")
public record Release(
        String key,

        @Schema(description = "Without it, every effect of the key.") @Nullable
        Effect effect,

        @Schema(description = "By default the caller.") @Nullable
        String holder,

        @Schema(description = "Releases everybody's holds.") boolean force) {

    public boolean covers(Taint taint) {
        return key.equals(taint.key()) && (effect == null || effect == taint.effect());
    }
}
