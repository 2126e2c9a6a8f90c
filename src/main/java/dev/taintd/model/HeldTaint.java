package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * @param startsAt when it comes or came into force; null when that was the moment it was added
 * @param holds oldest first, never empty
 */
@Schema(description = "A taint on a node or device. It shows its oldest hold's value.")
public record HeldTaint(
        @JsonUnwrapped Taint taint,
        Instant timeAdded,
        @Nullable Instant startsAt,

        @Schema(
                description =
                        "For not-ready and unreachable, which share their countdowns: since when the node has had either.")
        @Nullable
        Instant failingSince,

        List<Hold> holds) {
    public HeldTaint(Taint taint, Instant timeAdded, @Nullable Instant startsAt, List<Hold> holds) {
        this(taint, timeAdded, startsAt, null, holds);
    }

    /** When its last hold lapses; null if one never does. */
    public @Nullable Instant lastExpiry() {
        return holds.stream().anyMatch(hold -> hold.expiresAt() == null)
                ? null
                : holds.stream()
                        .map(Hold::expiresAt)
                        .max(Comparator.naturalOrder())
                        .orElseThrow();
    }

    public boolean inForceAt(Instant time) {
        return startsAt == null || !startsAt.isAfter(time);
    }

    /** When it came or comes into force. */
    public Instant inForceSince() {
        return Times.later(timeAdded, startsAt);
    }

    public boolean heldByDrain() {
        for (Hold hold : holds) {
            if (hold.belongsToDrain()) {
                return true;
            }
        }
        return false;
    }

    public Optional<Hold> holdOf(String holder) {
        return holds.stream().filter(hold -> hold.holder().equals(holder)).findFirst();
    }

    public List<String> holders() {
        return holds.stream().map(Hold::holder).toList();
    }

    public static Optional<HeldTaint> find(List<HeldTaint> taints, Taint identity) {
        for (HeldTaint held : taints) {
            if (held.taint.hasIdentityOf(identity)) {
                return Optional.of(held);
            }
        }
        return Optional.empty();
    }
}
