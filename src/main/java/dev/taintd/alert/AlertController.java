package dev.taintd.alert;

import dev.taintd.access.Call;
import dev.taintd.json.Json;
import dev.taintd.web.Body;
import dev.taintd.web.Guarded;
import dev.taintd.web.LargeBodies;
import dev.taintd.web.Payload;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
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
            Call call,
            @Parameter(description = "The label that names the node. A port is left out.")
                    @RequestParam(defaultValue = "node")
                    String nodeLabel,
            @Parameter(description = "For alerts without the label `taint`, as `key=value:Effect`.")
                    @RequestParam
                    @Nullable
                    String taint,
            @Parameter(
                            description =
                                    "Ends a hold whose resolution is lost. Make it longer than the sender's repeat interval.")
                    @RequestParam
                    @Nullable
                    Long ttlSeconds,
            @Body(AlertNotification.class) HttpServletRequest request)
            throws IOException {
        call.caller().requireTainter();
        AlertOptions options = new AlertOptions(nodeLabel, taint, ttlSeconds);
        try (LargeBodies.Permit permit = largeBodies.admit(request)) {
            return alerts.receive(
                    call,
                    AlertNotification.read(Json.parseUnchecked(Payload.bytes(request, MAX_BYTES)), nodeLabel),
                    options);
        }
    }
}
