package dev.taintd.drain;

import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.draft.Draft;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers what a notification's alerts say about drains, so that each drain is written once. */
public final class PauseBatch {

    private static final int MAX_ALERTS = 1000;

    private final Draft draft;

    /** By drain, and then by holder. */
    private final Map<Ref, Map<String, AlertPause>> edited = new LinkedHashMap<>();

    public PauseBatch(Draft draft) {
        this.draft = draft;
    }

    public void pause(String drain, AlertPause alert) {
        Map<String, AlertPause> alerts = alertsOf(drain);
        if (alerts.size() >= MAX_ALERTS && !alerts.containsKey(alert.holder())) {
            throw ProblemType.LIMIT_REACHED.because(
                    "the drain %s is paused by %d alerts already".formatted(drain, MAX_ALERTS));
        }
        alerts.put(alert.holder(), alert);
    }

    /** @return whether this alert had paused it */
    public boolean resume(String drain, String holder) {
        return alertsOf(drain).remove(holder) != null;
    }

    public void save() {
        edited.forEach((ref, alerts) -> {
            Drain drain = Drain.require(draft.fleet(), ref);
            Drain updated = drain.withStatus(drain.status().withPausedBy(List.copyOf(alerts.values())));
            if (!updated.equals(drain)) {
                draft.save(Drain.KIND, updated);
            }
        });
    }

    private Map<String, AlertPause> alertsOf(String name) {
        return edited.computeIfAbsent(Ref.of(name), ref -> {
            Map<String, AlertPause> alerts = new LinkedHashMap<>();
            DrainAccess.requirePausable(draft.caller(), draft.fleet(), ref)
                    .status()
                    .pausedAt(draft.now())
                    .forEach(alert -> alerts.put(alert.holder(), alert));
            return alerts;
        });
    }
}
