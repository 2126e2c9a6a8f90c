package dev.taintd.drain;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.access.Digests;
import dev.taintd.model.Selector;
import dev.taintd.model.Warning;
import dev.taintd.store.draft.Draft;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What taintd adds to a drain. Each node's own state is stored with the node, so that its steps do not rewrite the drain.
 *
 * @param round the position in the feed at which this round began
 * @param members the round's nodes, in name order; stored, and left out of answers
 */
public record DrainStatus(
        @Schema(accessMode = READ_ONLY) Phase phase,

        @Schema(description = "Only in answers.", accessMode = READ_ONLY) @Nullable
        Counts counts,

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
                description =
                        "Only in the answer to a POST: stands for its nodes. Send it as `expect` to confirm a dry run.",
                accessMode = READ_ONLY)
        @Nullable
        String digest,

        @Schema(
                description = "Only in the answer to a POST: what would block it as things stand.",
                accessMode = READ_ONLY)
        @Nullable
        List<Warning> warnings) {

    public enum Phase {
        Running,
        Paused,
        Halted,
        Done
    }

    @Schema(name = "DrainCounts")
    public record Counts(int waiting, int draining, int drained, int done, int failed) {}

    static final DrainStatus NONE =
            new DrainStatus(Phase.Running, null, 0, Instant.EPOCH, null, List.of(), null, null, null);

    static DrainStatus newRound(Draft draft, List<String> members, @Nullable Selector limitedTo) {
        return new DrainStatus(
                Phase.Running, null, draft.position() + 1, draft.now(), null, members, limitedTo, null, null);
    }

    DrainStatus in(Phase newPhase, Instant now) {
        return new DrainStatus(
                newPhase,
                null,
                round,
                startedAt,
                newPhase == Phase.Done ? requireNonNullElse(finishedAt, now) : null,
                members,
                limitedTo,
                null,
                null);
    }

    /** @param limit null keeps the one that it has, so that an administrator's edit does not widen a drain */
    DrainStatus limitedTo(@Nullable Selector limit) {
        return limit == null
                ? this
                : new DrainStatus(phase, counts, round, startedAt, finishedAt, members, limit, digest, warnings);
    }

    String digestOfMembers() {
        return Digests.of(members.stream());
    }

    /** @param newWarnings null unless it answers a POST */
    DrainStatus shown(Progress progress, @Nullable List<Warning> newWarnings) {
        return new DrainStatus(
                progress.phase(),
                progress.counts(),
                round,
                startedAt,
                finishedAt,
                List.of(),
                limitedTo,
                newWarnings == null ? null : digestOfMembers(),
                newWarnings);
    }
}
