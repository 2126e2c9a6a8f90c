package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** @param forced it went although a disruption budget had no room */
@Schema(description = "Why a pod was evicted.")
public record Disruption(
        Reason reason,
        String message,
        Instant time,
        @Nullable Taint taint,
        @Nullable DeviceId device,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean forced) {

    @Schema(type = "string")
    public enum Reason {
        DeletionByTaintManager,
        DeletionByDeviceTaintManager,
        PreemptionByScheduler,
        EvictionByEvictionAPI,
        DeletionByPodGC,
        DeletionByController,
        NodeRebooted,
        GroupMemberEvicted
    }

    public static Disruption of(Reason reason, String message, Instant time) {
        return new Disruption(reason, message, time, null, null, false);
    }
}
