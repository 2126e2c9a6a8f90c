package dev.taintd.alert;

import dev.taintd.access.Call;
import dev.taintd.json.Json;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.web.Body;
import dev.taintd.web.Guarded;
import dev.taintd.web.LargeBodies;
import dev.taintd.web.Payload;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@Guarded
@RestController
class AlertController {

    private static final int MAX_BYTES = 16 << 20;

    private final AlertService alerts;
    private final LargeBodies largeBodies;

    AlertController(AlertService alerts, LargeBodies largeBodies) {
        this.alerts = alerts;
        this.largeBodies = largeBodies;
    }

    @Operation(
            operationId = "receiveAlerts",
            summary = "Turn alerts into holds",
            description =
                    "A firing alert is a hold by `<caller>/<fingerprint>`, and a resolved one releases it. A faulty alert is skipped.")
    @PostMapping("/v1/alerts")
    AlertReceipt receive(
            Call call, @ParameterObject AlertOptions options, @Body(AlertNotification.class) HttpServletRequest request)
            throws IOException {
        call.caller().requireTainter();
        options.validate();
        try (LargeBodies.Permit permit = largeBodies.admit(request)) {
            return alerts.receive(
                    call,
                    AlertNotification.read(Json.parseUnchecked(Payload.bytes(request, MAX_BYTES)), options),
                    options);
        } catch (ProblemException refused) {
            // Alertmanager sends a notification again after a 503, and not after a 429.
            throw refused.type() == ProblemType.OVERLOADED ? ProblemType.BUSY.because(refused.detail()) : refused;
        }
    }
}
