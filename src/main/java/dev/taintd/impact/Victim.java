package dev.taintd.impact;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Countdown;
import dev.taintd.model.HeldBack;
import dev.taintd.model.HeldBy;
import dev.taintd.model.Impact;
import dev.taintd.model.Pod;
import dev.taintd.model.Times;
import dev.taintd.model.Toleration;
import dev.taintd.placement.Relocation;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;

/**
 * A pod that a write evicts, at once or by a countdown.
 *
 * @param fate without a cause for one that has gone with its node or to a preemptor
 * @param takenAlong it goes because a fellow member of its group does
 * @param isNew the write itself created it, so each try gives it another uid
 */
record Victim(Pod pod, Instant evictAt, Fate fate, boolean takenAlong, boolean isNew) {

    /** Who it is and what notice it gets. Its grace stands in for its deadline, which moves with the time of asking. */
    String notice(Instant now) {
        Countdown cause = fate.cause();
        Toleration toleration = cause == null ? null : cause.toleration();
        return (isNew ? pod.ref() : pod.uid())
                + " " + (toleration == null ? Long.valueOf(0) : toleration.tolerationSeconds())
                + (cause != null && cause.since().isAfter(now) ? " from " + cause.since() : "")
                + (fate.lapsesFirst() ? " lapses" : "");
    }

    /** What it adds to the digest. Which new pods a budget holds depends on their uids, so that is left out. */
    String fingerprint(Fleet fleet, Instant now) {
        HeldBack held = fate.heldBack();
        if (held == null || (isNew && held.by() == HeldBy.Budget)) {
            return notice(now);
        }
        return notice(now) + " " + held.by() + " " + held.budget()
                + (held.forcedAt() == null ? "" : " " + budgetSeconds(fleet));
    }

    /** Stands in for the time at which it is forced out, which may move with the time of asking. */
    private Optional<Long> budgetSeconds(Fleet fleet) {
        return fleet.requireNode(requireNonNull(pod.status().nodeName()))
                .allTaints()
                .flatMap(taint -> taint.holds().stream())
                .map(hold -> hold.terms().respectBudgetsForSeconds())
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder());
    }

    Impact.Affected shown(Relocation.Landing landing, Instant now) {
        Countdown cause = fate.cause();
        HeldBack held = fate.heldBack();
        return new Impact.Affected(
                pod.namespace(),
                pod.name(),
                pod.uid(),
                requireNonNull(pod.status().nodeName()),
                Times.secondsUntil(evictAt, now),
                evictAt,
                cause == null ? null : cause.taint(),
                cause == null ? null : cause.device(),
                takenAlong ? pod.spec().group() : null,
                held == null ? null : held.by(),
                held == null ? null : held.budget(),
                held == null ? null : held.forcedAt(),
                fate.lapsesFirst(),
                landing.node(),
                landing.stranded());
    }
}
