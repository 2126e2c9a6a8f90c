package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "A pod as a caller sends it.")
public record PodRequest(
        @JsonUnwrapped Meta meta,
        @JsonUnwrapped PodSpec spec,

        @Schema(description = "Where it already runs. Without it, taintd chooses.") @Nullable
        String nodeName,

        @Schema(description = "The devices that a running pod already has.")
        List<HeldDevice> devices,

        @Schema(description = "True unless stated. An update that leaves it out keeps it.") @Nullable
        Boolean ready) {
    public PodRequest(Meta meta, PodSpec spec, @Nullable String nodeName, List<HeldDevice> devices) {
        this(meta, spec, nodeName, devices, null);
    }

    public PodRequest withSpec(PodSpec newSpec) {
        return new PodRequest(meta, newSpec, nodeName, devices, ready);
    }

    /** The driver is the claim's; the pool is needed only to tell equal names apart. */
    @Schema(requiredProperties = {"claim", "name"})
    public record HeldDevice(
            String claim, String name, @Nullable String pool) {}
}
