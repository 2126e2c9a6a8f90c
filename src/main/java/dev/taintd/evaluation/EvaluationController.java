package dev.taintd.evaluation;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.web.Body;
import dev.taintd.web.LargeBodies;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import dev.taintd.web.Returns;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class EvaluationController {

    private final EvaluationService evaluations;
    private final LargeBodies largeBodies;

    EvaluationController(EvaluationService evaluations, LargeBodies largeBodies) {

        this.evaluations = evaluations;
        this.largeBodies = largeBodies;
    }

    /** It takes a Call so that dryRun is accepted; it never changes anything. */
    @Operation(
            operationId = "evaluatePod",
            summary = "Ask where a pod may run, and why not elsewhere",
            description = "With `Accept: text/plain` the answer is a table.",
            parameters = @Parameter(name = "dryRun", hidden = true))
    @PostMapping("/v1/evaluations")
    @Returns(Evaluation.class)
    ResponseEntity<?> evaluate(Call call, @Body(EvaluationRequest.class) HttpServletRequest request)
            throws IOException {
        Caller caller = call.caller();
        caller.requireReader();
        try (LargeBodies.Permit permit = largeBodies.admit(request)) {
            Evaluation evaluation = evaluations.evaluate(
                    caller,
                    Payload.of(request, Payload.MAX_FLEET_BYTES)
                            .read(in -> EvaluationRequest.read(in, caller.defaultNamespace())));
            return Responses.prefersText(request)
                    ? Responses.text(HttpStatus.OK.value(), evaluation.toText())
                    : ResponseEntity.ok(evaluation);
        }
    }
}
