package dev.taintd.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a pod is in its life. Each method is one step of it.
 *
 * @param stopBy set while an evicted pod may still be running
 * @param endedAt set once it holds nothing any more
 */
public record PodStatus(
        Phase phase,

        @Schema(description = "For a budget, healthy means Bound and ready.")
        Boolean ready,

        @Nullable String nodeName,

        @Schema(description = "Where a pending pod waits for the pods that it preempted to stop.") @Nullable
        String nominatedNodeName,

        @Nullable Instant boundAt,
        List<Allocation> devices,

        @Schema(description = "The earliest deadline. The pod never goes before it.") @Nullable
        Instant evictAt,

        List<Countdown> countdowns,

        @Schema(description = "What holds its eviction back, once it is due.") @Nullable
        HeldBy heldBy,

        @Schema(description = "The disruption budget that holds it.") @Nullable
        String budget,

        @Schema(description = "When it goes regardless of that budget.") @Nullable
        Instant forcedAt,

        @Nullable Disruption disruption,
        @Nullable Instant stopBy,
        @Nullable Instant endedAt,

        @Schema(description = "As reported with `finish`.") @Nullable
        Integer exitCode,

        @Schema(description = "As reported with `finish`.") @Nullable
        String reason) {
    public static final PodStatus PENDING = new PodStatus(
            Phase.Pending,
            true,
            null,
            null,
            null,
            List.of(),
            null,
            List.of(),
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null);

    public PodStatus {
        ready = requireNonNullElse(ready, true);
    }

    @Schema(description = "It has been told to go, and has not been reported as finished.")
    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public boolean stopping() {
        return stopBy != null;
    }

    /** Ready, and not about to be ended by its source. Budgets count on no other pod. */
    public boolean available() {
        return ready && heldBy != HeldBy.Source;
    }

    public @Nullable HeldBack heldBack() {
        return heldBy == null ? null : new HeldBack(heldBy, budget, forcedAt);
    }

    /** @param stated null keeps it as it is */
    public PodStatus withReady(@Nullable Boolean stated) {
        return stated == null ? this : with(next -> next.ready = stated);
    }

    public PodStatus nominating(@Nullable String node) {
        return with(next -> next.nominatedNodeName = node);
    }

    public PodStatus bound(String node, List<Allocation> held, Instant now) {
        return with(next -> {
            next.phase = Phase.Bound;
            next.nodeName = node;
            next.nominatedNodeName = null;
            next.boundAt = now;
            next.devices = held;
        });
    }

    /**
     * Without the time of binding, so that it is the same for equal pods on one node.
     *
     * @param node null to leave the node out too
     */
    public PodStatus forClassOn(@Nullable String node) {
        return with(next -> {
            next.nodeName = node;
            next.boundAt = null;
        });
    }

    /** A pod whose deadline moves is no longer held. */
    public PodStatus countingDown(List<Countdown> newCountdowns, @Nullable Instant deadline) {
        return with(next -> {
            next.countdowns = newCountdowns;
            next.evictAt = deadline;
            next.heldBack = Objects.equals(deadline, evictAt) ? next.heldBack : null;
        });
    }

    public PodStatus withHeldBack(@Nullable HeldBack held) {
        return Objects.equals(held, heldBack()) ? this : with(next -> next.heldBack = held);
    }

    /** @param stopDeadline null when nothing is left to stop */
    public PodStatus evicted(Disruption cause, @Nullable Instant stopDeadline) {
        return with(next -> {
            next.leave(Phase.Evicted);
            next.disruption = cause;
            next.stopBy = stopDeadline;
            next.endedAt = stopDeadline == null ? cause.time() : null;
        });
    }

    /** For a mirrored pod that its source is ending for a reason of its own. */
    public PodStatus terminating(Instant stopDeadline) {
        return with(next -> {
            next.leave(Phase.Finished);
            next.stopBy = stopDeadline;
        });
    }

    /** An evicted pod stays Evicted; any other is Finished. */
    public PodStatus ended(Instant now, Exit exit) {
        return with(next -> {
            next.leave(phase == Phase.Evicted ? Phase.Evicted : Phase.Finished);
            next.stopBy = null;
            next.endedAt = now;
            next.exit = exit;
        });
    }

    private PodStatus with(Consumer<Builder> edit) {
        Builder next = new Builder();
        edit.accept(next);
        return next.build();
    }

    /** Starts as a copy. */
    private final class Builder {
        Phase phase = phase();
        boolean ready = ready();

        @Nullable
        String nodeName = nodeName();

        @Nullable
        String nominatedNodeName = nominatedNodeName();

        @Nullable
        Instant boundAt = boundAt();

        List<Allocation> devices = devices();

        @Nullable
        Instant evictAt = evictAt();

        List<Countdown> countdowns = countdowns();

        @Nullable
        HeldBack heldBack = heldBack();

        @Nullable
        Disruption disruption = disruption();

        @Nullable
        Instant stopBy = stopBy();

        @Nullable
        Instant endedAt = endedAt();

        Exit exit = new Exit(exitCode(), reason());

        void leave(Phase last) {
            phase = last;
            nominatedNodeName = null;
            evictAt = null;
            countdowns = List.of();
            heldBack = null;
        }

        PodStatus build() {
            return new PodStatus(
                    phase,
                    ready,
                    nodeName,
                    nominatedNodeName,
                    boundAt,
                    devices,
                    evictAt,
                    countdowns,
                    heldBack == null ? null : heldBack.by(),
                    heldBack == null ? null : heldBack.budget(),
                    heldBack == null ? null : heldBack.forcedAt(),
                    disruption,
                    stopBy,
                    endedAt,
                    exit.exitCode(),
                    exit.reason());
        }
    }
}
