package dev.taintd.evaluation;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.taintd.model.PodRequest;
import dev.taintd.model.Warning;
import dev.taintd.rules.Survey;
import dev.taintd.rules.Verdict;
import dev.taintd.web.table.TextTable;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;

@JsonPropertyOrder({"summary", "total", "schedulable", "blockers", "nodes", "warnings", "pod"})
public record Evaluation(
        @Schema(description = "As admission leaves it.") PodRequest pod,
        String summary,
        @Schema(description = "How many nodes were judged.") int total,

        @Schema(description = "On how many of them it may run.")
        int schedulable,

        @Schema(description = "The widest first.") List<Survey.BlockedNodes> blockers,

        @Schema(description = "Those where it may stay, then those that would evict it later, then the nearest misses.")
        List<Verdict> nodes,

        List<Warning> warnings) {

    /** A short table for a terminal or a build log. */
    public String toText() {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("NODE", "FITS", "SCORE", "EVICTED", "WHY NOT")));
        for (Verdict node : nodes) {
            Long seconds = node.evictAfterSeconds();
            rows.add(List.of(
                    node.name(),
                    node.schedulable() ? "yes" : "no",
                    node.schedulable() ? Integer.toString(node.score()) : "-",
                    seconds == null ? "never" : seconds == 0 ? "at once" : "after " + seconds + "s",
                    node.objections()));
        }
        StringBuilder text = new StringBuilder(summary).append('\n').append(TextTable.of(rows));
        warnings.forEach(warning -> text.append("warning: " + warning.code() + ": " + warning.detail() + "\n"));
        return text.toString();
    }
}
