package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.function.Consumer;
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

        @Schema(description = "What `complete` or `skip` said, why it failed, or why it is Draining again.") @Nullable
        String reason,

        long round,

        @Schema(description = "It is Draining, and room and budgets for its pods have yet to be weighed.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean lettingFinish,

        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean skipped,

        @Schema(description = "It is Done, and while it is idle it is kept for the groups that the drain moves.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean keptForGroups,

        @Schema(description = "It is Failed, and is verified again as soon as the drain may take another node in hand.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean awaitsRetest,

        @Nullable Repair repair,
        @Nullable Verification verification) {

    public enum State {
        Waiting,
        Draining,
        Drained,
        Verifying,
        Failed,
        Done;

        /** Whether the drain is at work on the node. */
        public boolean inHand() {
            return this == Draining || this == Drained || this == Verifying;
        }

        /** Whether the drain keeps the node closed. */
        public boolean closed() {
            return inHand() || this == Failed;
        }
    }

    /** @param repair null unless a trigger has made it join */
    public static DrainPart waiting(String drain, long round, Instant since, @Nullable Repair repair) {
        return new DrainPart(
                drain, State.Waiting, null, since, null, null, round, false, false, false, false, repair, null);
    }

    public DrainPart begin(Instant now, boolean letFinish) {
        return become(State.Draining, now, null).with(next -> {
            next.bootId = null;
            next.begunAt = now;
            next.lettingFinish = letFinish;
        });
    }

    /** Its pods may go when their time to finish is up. */
    public DrainPart weighed() {
        return with(next -> next.lettingFinish = false);
    }

    /** Whether the drain's holds evict from the node. */
    public boolean evicts() {
        return state.closed() && !lettingFinish;
    }

    /** For a Drained node that is no longer empty. It keeps its boot, as a reboot may be under way. */
    public DrainPart drainAgain(Instant now) {
        return become(State.Draining, now, "a pod that must leave turned up after it was Drained");
    }

    /** For a node that was about to open. It stays closed, and a further repair begins. */
    public DrainPart relapse(Repair further, Instant now) {
        return waiting(drain, round, now, further)
                .begin(now, false)
                .become(State.Draining, now, "it got " + further.cause().key() + " during its repair");
    }

    public boolean drainsForTheFirstTime() {
        return state == State.Draining && reason == null;
    }

    public DrainPart become(State next, Instant now, @Nullable String why) {
        Repair covered =
                repair != null && (state == State.Waiting || state == State.Draining) ? repair.covering(now) : repair;
        return new DrainPart(
                drain, next, bootId, now, begunAt, why, round, false, false, false, false, covered, verification);
    }

    /** The work on it is over, which counts as one repair. */
    public DrainPart complete(Instant now, @Nullable String why) {
        return become(State.Done, now, why)
                .with(next -> next.repair = next.repair == null ? null : next.repair.finished(now));
    }

    /** Done, although nobody has worked on it. */
    public DrainPart skip(Instant now, @Nullable String why) {
        return become(State.Done, now, why).with(next -> next.skipped = true);
    }

    /** Whether it is Done because the work on it was completed. */
    public boolean wasWorkedOn() {
        return state == State.Done && begunAt != null && !skipped;
    }

    /** Keeps the boot that it already has. */
    public DrainPart withFirstBoot(@Nullable String current) {
        return bootId != null ? this : with(next -> next.bootId = current);
    }

    public DrainPart withKeptForGroups(boolean kept) {
        return kept == keptForGroups ? this : with(next -> next.keptForGroups = kept);
    }

    public DrainPart awaitingRetest() {
        return with(next -> next.awaitsRetest = true);
    }

    public DrainPart withVerification(Verification test) {
        return with(next -> next.verification = test);
    }

    public DrainPart inRound(long newRound) {
        return with(next -> next.round = newRound);
    }

    /** Whether this is a new step, and not the same one again or a failure that a new round took over. */
    public boolean isStepFrom(DrainPart earlier) {
        return state != earlier.state || (round != earlier.round && state != State.Failed);
    }

    public String holder() {
        return Hold.DRAIN_PREFIX + drain;
    }

    private DrainPart with(Consumer<Builder> edit) {
        Builder next = new Builder();
        edit.accept(next);
        return new DrainPart(
                drain,
                state,
                next.bootId,
                since,
                next.begunAt,
                reason,
                next.round,
                next.lettingFinish,
                next.skipped,
                next.keptForGroups,
                next.awaitsRetest,
                next.repair,
                next.verification);
    }

    /** Starts as a copy of what may change within a state. */
    private final class Builder {
        @Nullable
        String bootId = bootId();

        @Nullable
        Instant begunAt = begunAt();

        long round = round();
        boolean lettingFinish = lettingFinish();
        boolean skipped = skipped();
        boolean keptForGroups = keptForGroups();
        boolean awaitsRetest = awaitsRetest();

        @Nullable
        Repair repair = repair();

        @Nullable
        Verification verification = verification();
    }
}
