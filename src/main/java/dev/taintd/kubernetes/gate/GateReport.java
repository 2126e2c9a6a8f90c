package dev.taintd.kubernetes.gate;

import dev.taintd.evaluation.Evaluation;
import dev.taintd.eviction.Impact;
import dev.taintd.kubernetes.manifest.Notice;
import dev.taintd.kubernetes.manifest.Skipped;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param impact of the added taints on the running pods; null when none was added
 * @param warnings about objects other than the workloads, whose evaluations hold their own
 */
public record GateReport(
        boolean passed,
        List<Failure> failures,
        List<JudgedWorkload> workloads,
        @Nullable Impact impact,
        List<Skipped> skipped,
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

    /** @param fitting how many of its replicas find room on nodes where they may stay */
    record JudgedWorkload(
            String kind, @Nullable String namespace, String name, int replicas, int fitting, Evaluation evaluation) {

        String subject() {
            return kind + " " + new Ref(namespace, name);
        }

        Stream<Notice> notices() {
            return evaluation.warnings().stream()
                    .map(warning -> new Notice(kind, namespace, name, warning.code(), warning.detail()));
        }
    }

    record Failure(Reason reason, String detail) {

        enum Reason {
            NoNodes,
            NothingToJudge,
            DoesNotFit,
            TooManyEvictions,
            Warning
        }
    }
}
