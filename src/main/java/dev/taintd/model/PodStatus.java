package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a pod is in its life. Each method is one step of it.
 *
 * @param stopBy set while an evicted pod may still be running
 * @param endedAt set once it holds nothing any more
 */
public record PodStatus(
        Phase phase,
        @Nullable String nodeName,

        @Schema(description = "Where a pending pod waits for the pods that it preempted to stop.") @Nullable
        String nominatedNodeName,

        @Nullable Instant boundAt,
        List<Allocation> devices,

        @Schema(description = "The earliest deadline. The pod never goes before it.") @Nullable
        Instant evictAt,

        List<Countdown> countdowns,
        @Nullable Disruption disruption,
        @Nullable Instant stopBy,
        @Nullable Instant endedAt) {
    public static final PodStatus PENDING = pending(null);

    public static PodStatus pending(@Nullable String nominatedNode) {
        return new PodStatus(Phase.Pending, null, nominatedNode, null, List.of(), null, List.of(), null, null, null);
    }

    public static PodStatus bound(String node, List<Allocation> devices, Instant now) {
        return new PodStatus(Phase.Bound, node, null, now, devices, null, List.of(), null, null, null);
    }

    @Schema(description = "It has been told to go, and has not been reported as finished.")
    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public boolean stopping() {
        return stopBy != null;
    }

    public PodStatus countingDown(List<Countdown> newCountdowns, @Nullable Instant deadline) {
        return new PodStatus(
                phase, nodeName, null, boundAt, devices, deadline, newCountdowns, disruption, stopBy, endedAt);
    }

    /** @param stopDeadline null when nothing is left to stop */
    public PodStatus evicted(Disruption cause, @Nullable Instant stopDeadline) {
        Instant ended = stopDeadline == null ? cause.time() : null;
        return new PodStatus(
                Phase.Evicted, nodeName, null, boundAt, devices, null, List.of(), cause, stopDeadline, ended);
    }

    /** An evicted pod stays Evicted; any other is Finished. */
    public PodStatus ended(Instant now) {
        Phase last = phase == Phase.Evicted ? Phase.Evicted : Phase.Finished;
        return new PodStatus(last, nodeName, null, boundAt, devices, null, List.of(), disruption, null, now);
    }
}
