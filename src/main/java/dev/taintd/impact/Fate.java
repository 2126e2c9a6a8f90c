package dev.taintd.impact;

import dev.taintd.model.Countdown;
import dev.taintd.model.HeldBack;
import dev.taintd.model.Times;
import dev.taintd.rules.Outlook;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a pod, or of a group, in one state of the fleet.
 *
 * @param first the countdown that ends first, whether or not its taint lasts so long
 * @param budget the budget that will hold it once it is due, were there no pause
 */
record Fate(
        @Nullable Countdown first,
        Outlook outlook,
        @Nullable HeldBack budget,
        boolean paused) {

    static final Fate STAYS = new Fate(null, Outlook.STAYS, null, false);

    /** Null if no countdown runs. */
    @Nullable
    Countdown cause() {
        return outlook.cause() != null ? outlook.cause() : first;
    }

    boolean lapsesFirst() {
        return first != null && outlook.cause() == null;
    }

    @Nullable
    HeldBack heldBack() {
        return paused && outlook.dueAt() != null ? HeldBack.PAUSED : budget;
    }

    /** Whether it goes only if its taint outlasts what holds it. */
    boolean isHeldWithoutEnd() {
        HeldBack held = heldBack();
        return held != null && held.forcedAt() == null;
    }

    /** @param budgeted whether a budget covers it. Its room may go at any time, so the budget's time limit counts too */
    boolean isSoonerThan(Fate other, boolean budgeted, Instant now) {
        return isBefore(deadline(), other.deadline())
                || isBefore(outlook.dueAt(), other.outlook.dueAt())
                || isBefore(goesAt(now), other.goesAt(now))
                || (budgeted && isBefore(forcedAt(now), other.forcedAt(now)))
                || (other.paused && !paused && outlook.dueAt() != null);
    }

    private @Nullable Instant deadline() {
        return first == null ? null : first.evictAt();
    }

    private @Nullable Instant goesAt(Instant now) {
        return budget != null ? budget.forcedAt() : notBefore(now, outlook.dueAt());
    }

    private @Nullable Instant forcedAt(Instant now) {
        return notBefore(now, outlook.forcedAt());
    }

    private static @Nullable Instant notBefore(Instant now, @Nullable Instant time) {
        return time == null ? null : Times.later(now, time);
    }

    /** Null is never. */
    private static boolean isBefore(@Nullable Instant time, @Nullable Instant other) {
        return time != null && (other == null || time.isBefore(other));
    }
}
