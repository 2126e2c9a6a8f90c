package dev.taintd.drain;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

@Schema(
        description =
                "What a drain will cost, if its nodes come back in order, each after its replacements are ready, and nothing else changes.")
record DrainForecast(
        @Schema(description = "How many nodes' turns follow one another.")
        int waves,

        @Schema(description = "A pod's replacement counts again if it is evicted too.")
        int evictions,

        @Schema(description = "The groups that the caller may see, most restarts first.")
        List<Restart> restarts,

        @Schema(description = "The nodes that it would never empty.")
        List<String> blocked) {

    @Schema(name = "GroupRestart")
    public record Restart(String namespace, String group, int times) {}
}
