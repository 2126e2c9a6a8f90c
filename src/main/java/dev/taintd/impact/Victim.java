package dev.taintd.impact;

import dev.taintd.model.Countdown;
import dev.taintd.model.Disruption;
import dev.taintd.model.Pod;
import dev.taintd.model.Toleration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A pod that a write evicts, at once or by a countdown.
 *
 * @param cause null for one that has gone with its node or to a preemptor; it may be a fellow group member's
 * @param isNew the write itself created it, so each try gives it another uid
 */
record Victim(Pod pod, Instant evictAt, @Nullable Countdown cause, boolean lapsesFirst, boolean isNew) {
    boolean isTakenAlong() {
        Disruption disruption = pod.status().disruption();
        if (disruption != null) {
            return disruption.reason() == Disruption.Reason.GroupMemberEvicted;
        }
        return pod.group() != null && !pod.status().countdowns().contains(cause);
    }

    /** What it adds to the digest. Its grace stands in for its deadline, which moves with the time of the preview. */
    String fingerprint() {
        Toleration toleration = cause == null ? null : cause.toleration();
        return (isNew ? pod.ref() : pod.uid()) + " "
                + (toleration == null ? Long.valueOf(0) : toleration.tolerationSeconds());
    }
}
