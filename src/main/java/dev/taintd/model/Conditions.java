package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;

/**
 * What is known of a monitored node's health.
 *
 * @param since when it entered this state
 * @param recentFailures oldest first; kept only while there is a flap limit
 */
public record Conditions(
        State state,
        Instant since,
        boolean memoryPressure,
        boolean diskPressure,
        boolean pidPressure,
        boolean networkUnavailable,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Instant> recentFailures) {

    public enum State {
        /** Registered, and not heard from yet. */
        Starting,
        Ready,
        NotReady,
        Unreachable
    }

    public static Conditions starting(Instant now) {
        return new Conditions(State.Starting, now, false, false, false, false, List.of());
    }

    /** Nothing is known of a silent node's pressures. Its network is left as last reported, as in Kubernetes. */
    public Conditions unreachable(Instant now) {
        return new Conditions(State.Unreachable, now, false, false, false, networkUnavailable, recentFailures);
    }

    /** Whether the state is the node's own word, and not inferred from its silence. */
    public boolean reported() {
        return state == State.Ready || state == State.NotReady;
    }

    public boolean failed() {
        return state == State.NotReady || state == State.Unreachable;
    }

    public Conditions withRecentFailures(List<Instant> failures) {
        return new Conditions(state, since, memoryPressure, diskPressure, pidPressure, networkUnavailable, failures);
    }
}
