package dev.taintd.drain;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.model.Selector;
import dev.taintd.store.draft.Draft;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What taintd stores with a drain. Each node's own state is stored with the node, so that its steps do not rewrite the drain.
 *
 * @param round the position in the feed at which this round began
 * @param members the round's nodes, in name order; left out of answers. A standing drain has only those of its nodeNames
 */
public record DrainStatus(
        @Schema(accessMode = READ_ONLY) Phase phase,

        @Schema(description = "Tells its rounds apart.", accessMode = READ_ONLY)
        long round,

        @Schema(description = "Of this round.", accessMode = READ_ONLY)
        Instant startedAt,

        @Schema(accessMode = READ_ONLY) @Nullable Instant finishedAt,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> members,

        @Schema(
                description =
                        "The `nodes` limit of its author's token. A node that is relabelled out of it is left alone.",
                accessMode = READ_ONLY)
        @Nullable
        Selector limitedTo,

        @Schema(
                description = "This round moves groups, so pods fill its Done nodes one by one.",
                accessMode = READ_ONLY)
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean movesGroups,

        @Schema(description = "The alerts that keep it from beginning a node.", accessMode = READ_ONLY)
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<AlertPause> pausedBy) {

    public enum Phase {
        Running,
        Paused,
        Halted,
        Done
    }

    static final DrainStatus NONE =
            new DrainStatus(Phase.Running, 0, Instant.EPOCH, null, List.of(), null, false, List.of());

    DrainStatus newRound(Draft draft, List<String> nodes) {
        return new DrainStatus(
                Phase.Running, draft.position() + 1, draft.now(), null, nodes, limitedTo, false, pausedBy);
    }

    /** With the phase that its nodes give it. */
    DrainStatus after(Progress progress, Instant now) {
        Phase reached = progress.phase();
        return new DrainStatus(
                reached,
                round,
                startedAt,
                reached == Phase.Done ? requireNonNullElse(finishedAt, now) : null,
                members,
                limitedTo,
                reached != Phase.Done && (movesGroups || progress.hasGroupsToMove()),
                pausedBy);
    }

    /** @param limit null keeps the one that it has, so that an administrator's edit does not widen a drain */
    DrainStatus limitedTo(@Nullable Selector limit) {
        return limit == null
                ? this
                : new DrainStatus(phase, round, startedAt, finishedAt, members, limit, movesGroups, pausedBy);
    }

    DrainStatus withMembers(List<String> nodes) {
        return new DrainStatus(phase, round, startedAt, finishedAt, nodes, limitedTo, movesGroups, pausedBy);
    }

    DrainStatus withPausedBy(List<AlertPause> alerts) {
        return new DrainStatus(phase, round, startedAt, finishedAt, members, limitedTo, movesGroups, alerts);
    }

    /** Without those that have lapsed. */
    List<AlertPause> pausedAt(Instant now) {
        return pausedBy.stream()
                .filter(alert -> alert.expiresAt() == null || alert.expiresAt().isAfter(now))
                .toList();
    }

    DrainStatus shown(Instant now) {
        return withMembers(List.of()).withPausedBy(pausedAt(now));
    }
}
