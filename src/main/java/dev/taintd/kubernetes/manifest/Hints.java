package dev.taintd.kubernetes.manifest;

import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Says what to do with a file that is no manifest, where its content shows what it is. */
final class Hints {

    private static final Set<String> OF_TOLERATIONS = Set.of("key", "operator", "value", "effect", "tolerationSeconds");
    private static final Set<String> OF_A_MANIFEST = Set.of("apiVersion", "kind", "Kind", "metadata", "spec", "items");
    private static final Pattern AS_SYNTAX = Pattern.compile("^\\W?[ -]*\u00A0|:\u00A0");

    private Hints() {}

    static void refuseWhatIsNoObject(JsonNode json) {
        if (json.isEmpty() || json.propertyNames().stream().anyMatch(OF_A_MANIFEST::contains)) {
            return;
        }
        throw ProblemException.invalid(
                "/kind",
                OF_TOLERATIONS.containsAll(json.propertyNames())
                                || Set.of("tolerations").containsAll(json.propertyNames())
                        ? "is required, and this looks like bare tolerations; put them under a Pod's spec.tolerations, or POST {\"pod\": {\"tolerations\": […]}} to /v1/evaluations"
                        : "is required; if these are Helm values, render the chart with helm template and send that");
    }

    /** Text that is copied from a web page often has them, and no editor shows them. */
    static ProblemException withNoBreakSpaces(ProblemException refusal, byte[] body) {
        if (refusal.type() != ProblemType.UNREADABLE && refusal.type() != ProblemType.INVALID) {
            return refusal;
        }
        Iterator<String> lines = new BufferedReader(
                        new InputStreamReader(new ByteArrayInputStream(body), StandardCharsets.UTF_8))
                .lines()
                .iterator();
        for (int line = 1; lines.hasNext(); line++) {
            if (AS_SYNTAX.matcher(lines.next()).find()) {
                return refusal.within(
                        "line " + line + " has a no-break space (U+00A0); replace each with a plain space");
            }
        }
        return refusal;
    }
}
