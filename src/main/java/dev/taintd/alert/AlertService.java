package dev.taintd.alert;

import dev.taintd.access.Call;
import dev.taintd.impact.GuardedWrites;
import dev.taintd.json.Json;
import dev.taintd.model.Warning;
import dev.taintd.model.WithImpact;
import dev.taintd.node.NodeChanges;
import dev.taintd.store.draft.Draft;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

@Service
class AlertService {

    private static final Logger LOG = LoggerFactory.getLogger(AlertService.class);

    private final GuardedWrites writes;
    private final NodeChanges changes;
    private final AlertTable table;
    private final Counter skippedAlerts;

    AlertService(GuardedWrites writes, NodeChanges changes, AlertTable table, MeterRegistry registry) {
        this.table = table;
        this.writes = writes;
        this.changes = changes;
        skippedAlerts = Counter.builder("taintd.alerts.skipped")
                .description("Alerts that became no hold or release")
                .register(registry);
    }

    /** Alertmanager throws the answer away, so what is skipped is also logged and counted. */
    AlertReceipt receive(Call call, AlertNotification notification, AlertOptions options) {
        WithImpact<AlertReceipt> outcome = writes.run(call, draft -> apply(draft, notification, options));
        List<AlertReceipt.Skipped> skipped = outcome.result().skipped();
        if (!skipped.isEmpty() && !call.dryRun()) {
            skippedAlerts.increment(skipped.size());
            LOG.warn("{} alerts were skipped; the first: {}", skipped.size(), Json.write(skipped.get(0)));
        }
        List<Warning> warnings = outcome.result().warnings();
        if (!warnings.isEmpty() && !call.dryRun()) {
            LOG.warn("A notification drew {} warnings; the first: {}", warnings.size(), Json.write(warnings.get(0)));
        }
        return outcome.result().with(outcome.impactIfAny());
    }

    private AlertReceipt apply(Draft draft, AlertNotification notification, AlertOptions options) {
        Reception reception = new Reception(
                draft,
                options,
                table.find(notification.alerts().stream()
                        .filter(alert -> alert.startsAt() != null)
                        .map(alert -> draft.caller().name() + "/" + alert.fingerprint())
                        .toList()));
        AlertReceipt receipt = reception.receive(notification, changes);
        if (!reception.news().isEmpty()) {
            draft.alsoWrite(() -> table.save(reception.news()));
            draft.endTurn();
        }
        return receipt;
    }
}
