package dev.taintd.history;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Hold;
import dev.taintd.model.Taint;
import dev.taintd.store.node.HoldEntity;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Schema(description = "A hold, live or ended.")
record HoldRecord(
        String node,
        @Nullable DeviceId device,
        @JsonUnwrapped Taint taint,
        String holder,
        @Nullable String reason,

        @Schema(description = "When it came into force, or will.")
        Instant since,

        @Schema(description = "When a live one will lapse.") @Nullable
        Instant expiresAt,

        @Nullable Instant endedAt,

        @Schema(description = "Who released it; `taintd` if it lapsed.") @Nullable
        String endedBy,

        @Schema(description = "The pods that its taint evicted while it held it, their groups included.")
        int evictions) {

    static HoldRecord of(HoldEntity row) {
        Hold hold = row.hold();
        return new HoldRecord(
                row.node(),
                row.device(),
                row.taint(),
                hold.holder(),
                hold.terms().reason(),
                row.since(),
                row.endedAt() == null ? hold.expiresAt() : null,
                row.endedAt(),
                row.endedBy(),
                row.evictions());
    }
}
