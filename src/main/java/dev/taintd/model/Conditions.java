package dev.taintd.model;

import java.time.Instant;

/**
 * What is known of a monitored node's health.
 *
 * @param since when it entered this state
 */
public record Conditions(
        State state,
        Instant since,
        boolean memoryPressure,
        boolean diskPressure,
        boolean pidPressure,
        boolean networkUnavailable) {

    public enum State {
        /** Registered, and not heard from yet. */
        Starting,
        Ready,
        NotReady,
        Unreachable
    }

    public static Conditions starting(Instant now) {
        return new Conditions(State.Starting, now, false, false, false, false);
    }

    public boolean failed() {
        return state == State.NotReady || state == State.Unreachable;
    }
}
