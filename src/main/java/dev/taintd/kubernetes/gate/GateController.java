package dev.taintd.kubernetes.gate;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.evaluation.EvaluationService;
import dev.taintd.kubernetes.manifest.ManifestBodies;
import dev.taintd.kubernetes.manifest.ObjectKind;
import dev.taintd.problem.ProblemType;
import dev.taintd.web.Parameters;
import dev.taintd.web.Responses;
import dev.taintd.web.Returns;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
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
    @Operation(
            operationId = "evaluateManifests",
            summary = "Evaluate Kubernetes manifests, or gate a build on them",
            description =
                    "Judges each workload on the Nodes in the body, or on the stored fleet if it has none, and stores"
                            + " nothing. With `Accept: text/plain` the answer is a table.",
            parameters = @Parameter(name = "dryRun", hidden = true))
    @ApiResponse(
            responseCode = "409",
            description = "`check` is set and it did not pass. The problem carries the report's members.")
    @PostMapping("/v1/manifests/evaluations")
    @Returns(GateReport.class)
    ResponseEntity<?> evaluate(
            Call call,
            @Parameter(description = "Answer 409, with the same report, if it does not pass.")
                    @RequestParam(defaultValue = "false")
                    boolean check,
            @Parameter(description = "`stored` lets a body without Nodes pass.") @RequestParam @Nullable String fleet,
            @Parameter(description = "Taints to add to the body's Nodes first, as `key=value:Effect`.")
                    @RequestParam
                    @Nullable
                    List<String> addTaint,
            @Parameter(description = "Narrows the nodes that get `addTaint`.") @RequestParam @Nullable
                    String labelSelector,
            @Parameter(description = "Fail if the added taints evict more pods.") @RequestParam @Nullable
                    Long maxEvictions,
            @Parameter(description = "Fail if more of their victims than this fit nowhere.") @RequestParam @Nullable
                    Long maxStranded,
            @Parameter(description = "Say where each victim's replacement would go.")
                    @RequestParam(defaultValue = "false")
                    boolean relocate,
            @Parameter(description = "Fail on a warning with one of these codes.") @RequestParam @Nullable
                    List<String> failOn,
            @Parameter(description = "How many nodes each evaluation lists.") @RequestParam @Nullable String limit,
            @Parameter(description = "The namespace of objects that name none.") @RequestParam @Nullable
                    String namespace,
            @Parameter(description = "Turn annotation taints and tolerations, and the alpha keys, into today's.")
                    @RequestParam(defaultValue = "false")
                    boolean migrateLegacy,
            HttpServletRequest request)
            throws IOException {
        Caller caller = call.caller();
        caller.requireReader();
        int defaultLimit = Responses.prefersText(request) ? GateText.DEFAULT_LIMIT : EvaluationService.DEFAULT_LIMIT;
        GateOptions options = GateOptions.parse(
                fleet,
                requireNonNullElse(addTaint, List.of()),
                labelSelector,
                call.guards(),
                requireNonNullElse(failOn, List.of()),
                (int) Parameters.number("limit", limit, 0, Integer.MAX_VALUE, defaultLimit));
        try (ManifestBodies.Body body = bodies.read(request, ObjectKind.Use.EVALUATED, namespace, migrateLegacy)) {
            GateReport report = gate.judge(body.manifest(), options, caller, body.lease());
            boolean refused = check && !report.passed();
            if (Responses.prefersText(request)) {
                return Responses.text(
                        refused ? ProblemType.CHECK_FAILED.status() : HttpStatus.OK.value(), GateText.of(report));
            }
            return refused
                    ? Responses.problem(report.asRefusal(), request)
                    : ResponseEntity.ok()
                            .contentType(MediaType.APPLICATION_JSON)
                            .body(report);
        }
    }
}
