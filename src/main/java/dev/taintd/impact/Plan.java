package dev.taintd.impact;

import dev.taintd.model.Impact;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * The forecast of a large write, made outside the lane, and the state that it was made on.
 *
 * @param position of that state in the feed
 * @param before the fleet before the command
 */
record Plan(
        Forecast forecast,
        long position,
        Instant time,
        Fleet before,
        Set<HoldEdit> threats,
        List<HoldEdit> replacements) {

    /** Keeps nothing of the draft, whose pods are no longer counted against the memory budget. */
    static Plan of(Footprint footprint, Forecast forecast) {
        Draft draft = footprint.draft();
        return new Plan(
                forecast,
                draft.base().number(),
                draft.now(),
                footprint.before(),
                footprint.threats(),
                footprint.replacements());
    }

    Impact impact() {
        return forecast.impact();
    }
}
