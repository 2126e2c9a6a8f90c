package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** @param round tells a drain's rounds apart, and drains that had the same name */
@Schema(description = "A node's part in a drain.")
public record DrainPart(
        String drain,
        State state,

        @Schema(description = "The boot in which it became Drained.") @Nullable
        String bootId,

        Instant since,

        @Schema(description = "When the drain closed it.") @Nullable
        Instant begunAt,

        @Schema(description = "What `complete` said, why it failed, or why it is Draining again.") @Nullable
        String reason,

        long round) {
    public enum State {
        Waiting,
        Draining,
        Drained,
        Failed,
        Done;

        /** Whether the drain is at work on the node. */
        public boolean inHand() {
            return this == Draining || this == Drained;
        }

        /** Whether the drain keeps the node closed. */
        public boolean closed() {
            return inHand() || this == Failed;
        }
    }

    public static DrainPart waiting(String drain, long round, Instant since) {
        return new DrainPart(drain, State.Waiting, null, since, null, null, round);
    }

    public DrainPart begin(Instant now) {
        return new DrainPart(drain, State.Draining, null, now, now, null, round);
    }

    /** For a Drained node that is no longer empty. It keeps its boot, as a reboot may be under way. */
    public DrainPart drainAgain(Instant now) {
        return become(State.Draining, now, "a pod that must leave turned up after it was Drained");
    }

    public boolean drainsForTheFirstTime() {
        return state == State.Draining && reason == null;
    }

    public DrainPart become(State next, Instant now, @Nullable String why) {
        return new DrainPart(drain, next, bootId, now, begunAt, why, round);
    }

    /** Keeps the boot that it already has. */
    public DrainPart withFirstBoot(@Nullable String current) {
        return bootId != null ? this : new DrainPart(drain, state, current, since, begunAt, reason, round);
    }

    public DrainPart inRound(long newRound) {
        return new DrainPart(drain, state, bootId, since, begunAt, reason, newRound);
    }

    /** Whether this is a new step, and not the same one again or a failure that a new round took over. */
    public boolean isStepFrom(DrainPart earlier) {
        return state != earlier.state || (round != earlier.round && state != State.Failed);
    }

    public String holder() {
        return Hold.DRAIN_PREFIX + drain;
    }
}
