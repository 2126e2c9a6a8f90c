package dev.taintd.kubernetes.gate;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.evaluation.EvaluationService;
import dev.taintd.json.Json;
import dev.taintd.kubernetes.manifest.ManifestBodies;
import dev.taintd.kubernetes.manifest.ObjectKind;
import dev.taintd.problem.ProblemType;
import dev.taintd.web.Answer;
import dev.taintd.web.Parameters;
import dev.taintd.web.ProblemDocument;
import dev.taintd.web.Responses;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class GateController {
    private final GateService gate;
    private final ManifestBodies bodies;

    GateController(GateService gate, ManifestBodies bodies) {
        this.gate = gate;
        this.bodies = bodies;
    }

    /** It takes a Call so that dryRun is accepted; it never changes anything. */
    @PostMapping("/v1/manifests/evaluations")
    @Answer(GateReport.class)
    void evaluate(
            Call call,
            @RequestParam(defaultValue = "false") boolean check,
            @RequestParam @Nullable String fleet,
            @RequestParam @Nullable List<String> addTaint,
            @RequestParam @Nullable String labelSelector,
            @RequestParam @Nullable Long maxEvictions,
            @RequestParam @Nullable List<String> failOn,
            @RequestParam @Nullable String limit,
            @RequestParam @Nullable String namespace,
            @RequestParam(defaultValue = "false") boolean migrateLegacy,
            HttpServletRequest request,
            HttpServletResponse response)
            throws IOException {
        Caller caller = call.caller();
        caller.requireReader();
        int defaultLimit = Responses.prefersText(request) ? GateText.DEFAULT_LIMIT : EvaluationService.DEFAULT_LIMIT;
        GateOptions options = GateOptions.parse(
                fleet,
                requireNonNullElse(addTaint, List.of()),
                labelSelector,
                maxEvictions,
                requireNonNullElse(failOn, List.of()),
                (int) Parameters.number("limit", limit, 0, Integer.MAX_VALUE, defaultLimit));
        try (ManifestBodies.Body body = bodies.read(request, ObjectKind.Use.EVALUATED, namespace, migrateLegacy)) {
            GateReport report = gate.judge(body.manifest(), options, caller, body.lease());
            // A slow reader must not keep the next large body waiting.
            body.permit().close();
            respond(report, check && !report.passed(), request, response);
        }
    }

    /** Streams the JSON: equal workloads share their verdicts in memory, so the text can be far larger than the report. */
    private static void respond(
            GateReport report, boolean refused, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        if (refused) {
            response.setStatus(ProblemType.CHECK_FAILED.status());
        }
        if (Responses.prefersText(request)) {
            Responses.writeText(response, GateText.of(report));
            return;
        }
        response.setContentType(refused ? MediaType.APPLICATION_PROBLEM_JSON_VALUE : MediaType.APPLICATION_JSON_VALUE);
        Json.MAPPER.writeValue(
                response.getOutputStream(),
                refused ? ProblemDocument.of(report.asRefusal(), request.getRequestURI()) : report);
    }
}
