package dev.taintd.drain;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;

import dev.taintd.model.Times;
import dev.taintd.model.Warning;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is worked out for an answer about a drain, and never stored. */
record DrainOutlook(
        @Schema(description = "Only in answers.", accessMode = READ_ONLY) @Nullable
        Counts counts,

        @Schema(description = "When the next of its windows opens.", accessMode = READ_ONLY) @Nullable
        Instant nextOpening,

        @Schema(
                description = "If the other nodes take as long as the Done ones did. Only while it is Running.",
                accessMode = READ_ONLY)
        @Nullable
        Instant estimatedFinishAt,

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
        List<Warning> warnings,

        @Schema(
                description = "Only in the answer to a POST. A warning says so if it is left out.",
                accessMode = READ_ONLY)
        @Nullable
        DrainForecast forecast) {

    @Schema(name = "DrainCounts")
    public record Counts(int waiting, int draining, int drained, int verifying, int done, int failed) {}

    static final DrainOutlook NONE = new DrainOutlook(null, null, null, null, null, null);

    static DrainOutlook of(Progress progress, Instant now) {
        Instant opening = progress.drain().spec().nextOpening(now);
        return new DrainOutlook(
                progress.counts(),
                Times.LAST.equals(opening) ? null : opening,
                FinishEstimate.of(progress, now),
                null,
                null,
                null);
    }

    DrainOutlook planned(String ofNodes, DrainPlanner.Plan plan) {
        return new DrainOutlook(counts, nextOpening, estimatedFinishAt, ofNodes, plan.warnings(), plan.forecast());
    }
}
