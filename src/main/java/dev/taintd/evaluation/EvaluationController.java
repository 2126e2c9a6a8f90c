package dev.taintd.evaluation;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.store.Store;
import dev.taintd.web.Body;
import dev.taintd.web.LargeBodies;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class EvaluationController {

    private final Store store;
    private final EvaluationService evaluations;
    private final LargeBodies largeBodies;

    EvaluationController(Store store, EvaluationService evaluations, LargeBodies largeBodies) {
        this.store = store;
        this.evaluations = evaluations;
        this.largeBodies = largeBodies;
    }

    /** Null when it has answered with text. It takes a Call so that dryRun is accepted; it never changes anything. */
    @PostMapping("/v1/evaluations")
    @Nullable
    Evaluation evaluate(
            Call call, @Body(EvaluationRequest.class) HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Caller caller = call.caller();
        caller.requireReader();
        Evaluation evaluation;
        try (LargeBodies.Permit permit = largeBodies.admit(request)) {
            EvaluationRequest question = Payload.of(request, Payload.MAX_FLEET_BYTES)
                    .read(in -> EvaluationRequest.read(in, caller.defaultNamespace()));
            caller.requireReader(question.namespace());
            Store.View view = store.view();
            evaluation = evaluations.evaluate(
                    view.fleet(),
                    caller,
                    question.pod(),
                    question.hosts(view.fleet(), view.now()),
                    view.now(),
                    question.limit(),
                    List.of());
        }
        if (!Responses.prefersText(request)) {
            return evaluation;
        }
        Responses.writeText(response, evaluation.toText());
        return null;
    }
}
