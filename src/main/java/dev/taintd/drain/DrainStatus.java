package dev.taintd.drain;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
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

    static final DrainStatus NONE = new DrainStatus(Phase.Running, null, 0, Instant.EPOCH, null, List.of(), null);

    static DrainStatus newRound(Draft draft, DrainSpec spec) {
        return new DrainStatus(
                Phase.Running, null, draft.position() + 1, draft.now(), null, spec.select(draft.fleet()), null);
    }

    DrainStatus in(Phase newPhase, Instant now) {
        return new DrainStatus(
                newPhase,
                null,
                round,
                startedAt,
                newPhase == Phase.Done ? requireNonNullElse(finishedAt, now) : null,
                members,
                null);
    }

    DrainStatus shown(Progress progress, @Nullable List<Warning> newWarnings) {
        return new DrainStatus(
                progress.phase(), progress.counts(), round, startedAt, finishedAt, List.of(), newWarnings);
    }
}
