package dev.taintd.model;

import dev.taintd.store.pod.Waiting;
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

        @Schema(description = "What `complete` said, or why it failed.") @Nullable
        String reason,

        long round) {

    public enum State {
        Waiting,
        Draining,
        Drained,
        Failed,
        Done;

        /** Whether the drain has closed the node. */
        public boolean inHand() {
            return this != Waiting && this != Done;
        }
    }

    public DrainPart become(State next, Instant now, @Nullable String why) {
        return new DrainPart(drain, next, bootId, now, why, round);
    }

    public DrainPart withBootId(@Nullable String newBootId) {
        return new DrainPart(drain, state, newBootId, since, reason, round);
    }
}
