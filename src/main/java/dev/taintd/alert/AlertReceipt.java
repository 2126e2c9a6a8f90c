package dev.taintd.alert;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.model.Impact;
import dev.taintd.model.Warning;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "What became of the alerts.")
record AlertReceipt(
        @Schema(description = "The firing alerts that have a hold or pause a drain now.")
        int held,

        @Schema(description = "The resolved alerts that did.")
        int released,

        @Schema(description = "The alerts that changed nothing, because taintd had newer word of them.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        int outdated,

        List<Skipped> skipped,
        @Schema(description = "Up to 100.") List<Warning> warnings,

        @Schema(description = "Only if a pod is touched.") @Nullable
        Impact impact) {

    @Schema(name = "SkippedAlert")
    record Skipped(String fingerprint, String reason) {}

    AlertReceipt with(@Nullable Impact newImpact) {
        return new AlertReceipt(held, released, outdated, skipped, warnings, newImpact);
    }
}
