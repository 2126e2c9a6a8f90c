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

    /** Nothing is known of a silent node's pressures. Its network is left as last reported, as in Kubernetes. */
    public Conditions unreachable(Instant now) {
        return new Conditions(State.Unreachable, now, false, false, false, networkUnavailable);
    }

    /** Whether the state is the node's own word, and not inferred from its silence. */
    public boolean reported() {
        return state == State.Ready || state == State.NotReady;
    }

    public boolean failed() {
        return state == State.NotReady || state == State.Unreachable;
    }
}
