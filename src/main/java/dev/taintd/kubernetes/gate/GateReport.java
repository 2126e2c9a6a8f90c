package dev.taintd.kubernetes.gate;

import dev.taintd.evaluation.Evaluation;
import dev.taintd.kubernetes.manifest.Notice;
import dev.taintd.kubernetes.manifest.Skipped;
import dev.taintd.model.Impact;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record GateReport(
        @Schema(description = "True if there is no failure: something was judged, and all of it fits.")
        boolean passed,

        List<Failure> failures,
        List<JudgedWorkload> workloads,

        @Schema(description = "Of `addTaint` on the body's running Pods.") @Nullable
        Impact impact,

        List<Skipped> skipped,

        @Schema(description = "About objects other than the workloads, whose evaluations hold their own.")
        List<Notice> warnings) {

    /** The report as members of a problem document. */
    public ProblemException asRefusal() {
        String more = failures.size() > 1 ? " (and " + (failures.size() - 1) + " more)" : "";
        ProblemException refusal = ProblemType.CHECK_FAILED
                .because(failures.get(0).detail() + more)
                .with("passed", passed)
                .with("failures", failures)
                .with("workloads", workloads)
                .with("skipped", skipped)
                .with("warnings", warnings);
        return impact == null ? refusal : refusal.with("impact", impact);
    }

    record JudgedWorkload(
            String kind,
            @Nullable String namespace,
            String name,

            @Schema(description = "Where the pod template stands, in a kind that taintd does not know.") @Nullable
            String template,

            int replicas,

            @Schema(description = "How many of its replicas find room on nodes where they may stay.")
            int fitting,

            Evaluation evaluation) {

        String subject() {
            return kind + " " + new Ref(namespace, name) + (template == null ? "" : " at " + template);
        }

        Stream<Notice> notices() {
            return evaluation.warnings().stream()
                    .map(warning -> new Notice(kind, namespace, name, warning.code(), warning.detail()));
        }
    }

    record Failure(Reason reason, String detail) {

        @Schema(type = "string")
        enum Reason {
            NoNodes,
            NothingToJudge,
            DoesNotFit,
            TooManyEvictions,
            TooManyStranded,
            Warning
        }
    }
}
