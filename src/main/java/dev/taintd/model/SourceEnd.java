package dev.taintd.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a mirrored pod's source says of its end.
 *
 * @param reason null unless the source calls it a disruption
 * @param stopBy when its grace period is over; null if it is gone already
 */
public record SourceEnd(
        Disruption.@Nullable Reason reason,
        String message,
        @Nullable Instant stopBy) {

    public static final SourceEnd GONE = new SourceEnd(null, "", null);

    public static final SourceEnd NODE_GONE =
            new SourceEnd(Disruption.Reason.DeletionByPodGC, "PodGC: node no longer exists", null);
}
