package dev.taintd.alert;

import dev.taintd.model.Impact;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "What became of the alerts.")
record AlertReceipt(
        @Schema(description = "The firing alerts that have a hold now.")
        int held,

        @Schema(description = "The resolved alerts that had one.")
        int released,

        List<Skipped> skipped,

        @Schema(description = "Only if a pod is touched.") @Nullable
        Impact impact) {

    @Schema(name = "SkippedAlert")
    record Skipped(String fingerprint, String reason) {}

    AlertReceipt with(@Nullable Impact newImpact) {
        return new AlertReceipt(held, released, skipped, newImpact);
    }
}
