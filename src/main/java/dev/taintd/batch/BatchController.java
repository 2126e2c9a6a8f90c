package dev.taintd.batch;

import dev.taintd.access.Call;
import dev.taintd.web.Body;
import dev.taintd.web.LargeBodies;
import dev.taintd.web.Payload;
import dev.taintd.web.Problem;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class BatchController {

    private static final int MAX_BYTES = 16 << 20;

    private final BatchService batches;
    private final LargeBodies largeBodies;

    BatchController(BatchService batches, LargeBodies largeBodies) {
        this.batches = batches;
        this.largeBodies = largeBodies;
    }

    @Operation(
            operationId = "sendBatch",
            summary = "Register nodes, send heartbeats, finish pods and submit pods, many at once",
            description =
                    "Each item is the body of its single call, with what that call's path would say. Each stands alone, so read every entry's `status`.")
    @PostMapping("/v1/batches")
    BatchResult send(Call call, @Body(BatchRequest.class) HttpServletRequest request) throws IOException {
        call.caller().requireWriter("send a batch");
        try (LargeBodies.Permit permit = largeBodies.admit(request)) {
            return batches.carryOut(
                    call,
                    Payload.unchecked(request, MAX_BYTES).read(Batch::read),
                    refusal -> Problem.brief(refusal, request));
        }
    }
}
