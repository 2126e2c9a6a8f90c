package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Why a pod had to go.
 *
 * @param forced it went although a disruption budget had no room
 */
public record Disruption(
        Reason reason,
        String message,
        Instant time,
        @Nullable Taint taint,
        @Nullable DeviceId device,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean forced) {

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
