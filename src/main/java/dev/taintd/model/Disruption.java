package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param forced it went although a disruption budget had no room */
@Schema(description = "Why a pod was evicted.")
public record Disruption(
        Reason reason,
        String message,
        Instant time,
        @Nullable Taint taint,
        @Nullable DeviceId device,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean forced,

        @Schema(description = "Who held the taint, and why.") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Holder> holds,

        @Schema(description = "The preemptor, or the member of its group that had to go.") @Nullable
        Ref by) {
    public record Holder(String holder, @Nullable String reason) {}

    @Schema(type = "string")
    public enum Reason {
        DeletionByTaintManager,
        DeletionByDeviceTaintManager,
        PreemptionByScheduler,
        EvictionByEvictionAPI,
        DeletionByPodGC,
        DeletionByController,
        NodeRebooted,
        GroupMemberEvicted,
        TerminationByKubelet,
        /** A mirrored pod's source gave a reason that is none of these. The message has it. */
        DisruptionBySource
    }

    public static Disruption of(Reason reason, String message, Instant time) {
        return new Disruption(reason, message, time, null, null, false, List.of(), null);
    }

    public Disruption causedBy(Ref pod) {
        return new Disruption(reason, message, time, taint, device, forced, holds, pod);
    }

    /** For the other members of the group of the pod that this ended. */
    public Disruption takingAlong(Pod first) {
        String why = "Group " + first.spec().group() + ": its member " + first.name() + " was evicted"
                + (first.status().nodeName() == null
                        ? ""
                        : " from node " + first.status().nodeName())
                + (taint == null ? "" : " for the taint " + taint);
        return new Disruption(Reason.GroupMemberEvicted, why, time, taint, device, false, holds, first.ref());
    }
}
