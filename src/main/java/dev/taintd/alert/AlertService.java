package dev.taintd.alert;

import dev.taintd.access.Call;
import dev.taintd.impact.GuardedWrites;
import dev.taintd.json.Json;
import dev.taintd.model.WithImpact;
import dev.taintd.node.HoldBatch;
import dev.taintd.node.NodeChanges;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.Draft;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

@Service
class AlertService {

    private static final Logger LOG = LoggerFactory.getLogger(AlertService.class);

    private final GuardedWrites writes;
    private final NodeChanges changes;
    private final Counter skippedAlerts;

    AlertService(GuardedWrites writes, NodeChanges changes, MeterRegistry registry) {
        this.writes = writes;
        this.changes = changes;
        skippedAlerts = Counter.builder("taintd.alerts.skipped")
                .description("Alerts that became no hold or release")
                .register(registry);
    }

    /** Alertmanager throws the answer away, so what is skipped is also logged and counted. */
    AlertReceipt receive(Call call, AlertNotification notification, AlertOptions options) {
        WithImpact<AlertReceipt> outcome = writes.run(call, draft -> apply(draft, notification.alerts(), options));
        List<AlertReceipt.Skipped> skipped = outcome.result().skipped();
        if (!skipped.isEmpty() && !call.dryRun()) {
            skippedAlerts.increment(skipped.size());
            LOG.warn("{} alerts were skipped; the first: {}", skipped.size(), Json.write(skipped.get(0)));
        }
        return outcome.result().with(outcome.impactIfAny());
    }

    /** Resolved alerts come first, as they may make room under a taint limit. */
    private AlertReceipt apply(Draft draft, List<Alert> alerts, AlertOptions options) {
        HoldBatch batch = new HoldBatch(draft);
        List<AlertReceipt.Skipped> skipped = new ArrayList<>();
        int held = 0;
        int released = 0;
        for (Alert alert : alerts.stream()
                .sorted(Comparator.comparing(one -> !one.isResolved()))
                .toList()) {
            try {
                String holder = alert.holder(draft.caller());
                if (!alert.isResolved()) {
                    batch.hold(alert.carrier(options), alert.request(options), holder);
                    held++;
                } else if (batch.release(alert.carrier(options).node(), holder)) {
                    released++;
                }
            } catch (IllegalArgumentException wrong) {
                skipped.add(new AlertReceipt.Skipped(alert.fingerprint(), String.valueOf(wrong.getMessage())));
            } catch (ProblemException refused) {
                skipped.add(new AlertReceipt.Skipped(alert.fingerprint(), refused.detail()));
            }
        }
        changes.request(draft, batch.nodes());
        return new AlertReceipt(held, released, skipped, null);
    }
}
