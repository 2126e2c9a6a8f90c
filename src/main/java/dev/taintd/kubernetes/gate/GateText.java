package dev.taintd.kubernetes.gate;

import dev.taintd.kubernetes.gate.GateReport.JudgedWorkload;
import dev.taintd.kubernetes.manifest.Skipped;
import dev.taintd.model.Impact;
import dev.taintd.web.table.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** A report as a few short tables for a build log, with the verdict last. */
final class GateText {

    /** How many nodes it shows for a workload that does not fit, unless asked for more. */
    public static final int DEFAULT_LIMIT = 5;

    private static final int MAX_ROWS = 50;
    private static final int MAX_EXPLAINED = 10;

    private final StringBuilder text = new StringBuilder();

    private GateText() {}

    public static String of(GateReport report) {
        GateText out = new GateText();
        out.table(List.of("WORKLOAD", "FIT", "NODES"), report.workloads(), GateText::row);
        report.workloads().stream()
                .filter(workload -> workload.fitting() < workload.replicas())
                .limit(MAX_EXPLAINED)
                .forEach(workload -> out.text.append(
                        workload.subject() + ": " + workload.evaluation().toText() + "\n"));
        if (report.impact() != null) {
            out.impact(report.impact());
        }
        out.lines(
                "warning",
                Stream.concat(
                                report.warnings().stream(),
                                report.workloads().stream().flatMap(JudgedWorkload::notices))
                        .toList());
        if (!report.skipped().isEmpty()) {
            List<String> kinds = report.skipped().stream()
                    .map(Skipped::kind)
                    .distinct()
                    .limit(MAX_ROWS)
                    .toList();
            out.line("skipped: " + report.skipped().size() + " (" + String.join(", ", kinds) + ")");
        }
        out.lines(
                "failure",
                report.failures().stream()
                        .map(failure -> failure.reason() + ": " + failure.detail())
                        .toList());
        out.line(report.passed() ? "PASSED" : "FAILED");
        return out.text.toString();
    }

    private void impact(Impact impact) {
        line("nodes tainted: %d, pods evicted: %d, pods staying: %d"
                .formatted(
                        impact.nodes().size(),
                        impact.evictions().size(),
                        impact.staying().size()));
        table(List.of("POD", "NODE", "EVICTED", "TAINT", "MOVES TO"), impact.evictions(), GateText::row);
    }

    private static List<String> row(JudgedWorkload workload) {
        return List.of(
                workload.subject(),
                workload.fitting() + "/" + workload.replicas(),
                workload.evaluation().summary());
    }

    private static List<String> row(Impact.Affected pod) {
        Long seconds = pod.evictAfterSeconds();
        return List.of(
                pod.namespace() + "/" + pod.name(),
                pod.nodeName(),
                seconds == null || seconds == 0 ? "at once" : "after " + seconds + "s",
                Objects.toString(pod.taint(), ""),
                pod.stranded() != null ? "nowhere" : Objects.toString(pod.movesTo(), ""));
    }

    private <T> void table(List<String> heading, List<T> items, Function<T, List<String>> row) {
        if (!items.isEmpty()) {
            List<List<String>> rows = new ArrayList<>(List.of(heading));
            items.stream().limit(MAX_ROWS).map(row).forEach(rows::add);
            text.append(TextTable.of(rows));
            rest(items);
            text.append('\n');
        }
    }

    private void lines(String label, List<?> items) {
        items.stream().limit(MAX_ROWS).forEach(item -> line(label + ": " + item));
        rest(items);
    }

    private void rest(List<?> items) {
        if (items.size() > MAX_ROWS) {
            line("and " + (items.size() - MAX_ROWS) + " more");
        }
    }

    /** The name of an object of unknown kind is not validated, and must not start a line of their own in a log. */
    private void line(String line) {
        text.append(line.replaceAll("[\\p{Cc}\\u2028\\u2029]", " ")).append('\n');
    }
}
