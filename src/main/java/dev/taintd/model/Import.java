package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(
        description =
                "What one caller's manifests gave a node or pod, so that a pruning import can take it away again.")
public record Import(
        String by,

        @Schema(description = "The object itself.") @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean created,

        @Schema(description = "A cluster places this pod, and taintd does not.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean mirrored,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> labels,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Held> holds) {

    @Schema(name = "ImportedHold")
    public record Held(@Nullable DeviceId device, String key, Effect effect) {
        public static Held of(@Nullable DeviceId device, Taint taint) {
            return new Held(device, taint.key(), taint.effect());
        }
    }

    public static Import of(String by, boolean created, boolean mirrored) {
        return new Import(by, created, mirrored, List.of(), List.of());
    }
}
