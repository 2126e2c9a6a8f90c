package dev.taintd.alert;

import dev.taintd.problem.ProblemException;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import tools.jackson.databind.JsonNode;

@Schema(
        description = "What Alertmanager or Grafana posts. Its other fields are ignored.",
        requiredProperties = "alerts")
record AlertNotification(
        List<Alert> alerts,

        @Schema(description = "How many more the sender left out.")
        long truncatedAlerts) {

    static final int MAX_ALERTS = 10_000;

    static AlertNotification read(JsonNode json, AlertOptions options) {
        JsonNode alerts = json.path("alerts");
        if (!alerts.isArray()) {
            throw ProblemException.invalid("/alerts", "must be a list of alerts, as Alertmanager's webhook sends it");
        }
        if (alerts.size() > MAX_ALERTS) {
            throw ProblemException.invalid(
                    "/alerts",
                    "has %d entries; the limit is %d, so group the alerts more finely"
                            .formatted(alerts.size(), MAX_ALERTS));
        }
        return new AlertNotification(
                alerts.valueStream().map(alert -> Alert.read(alert, options)).toList(),
                json.path("truncatedAlerts").longValue(0));
    }
}
