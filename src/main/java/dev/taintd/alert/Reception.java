package dev.taintd.alert;

import dev.taintd.drain.AlertPause;
import dev.taintd.drain.PauseBatch;
import dev.taintd.json.Json;
import dev.taintd.model.Effect;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Plural;
import dev.taintd.model.Taint;
import dev.taintd.model.Warning;
import dev.taintd.node.Carrier;
import dev.taintd.node.HoldBatch;
import dev.taintd.node.NodeChanges;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import dev.taintd.store.draft.Draft;
import dev.taintd.web.input.TaintInput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One notification meeting the fleet, in one write. An alert that is refused leaves the others alone. */
final class Reception {

    private static final int MAX_WARNINGS = 100;
    private static final int MAX_PAUSE_REASON_LENGTH = 200;

    private final Draft draft;
    private final AlertOptions options;
    private final NodeFinder nodes;
    private final HoldBatch holds;
    private final PauseBatch pauses;
    private final Map<String, Heard> known;
    private final Map<String, Heard> news = new HashMap<>();
    private final List<AlertReceipt.Skipped> skipped = new ArrayList<>();
    private final List<Warning> warnings = new ArrayList<>();
    private int held;
    private int released;
    private int outdated;

    /** @param known by holder */
    Reception(Draft draft, AlertOptions options, Map<String, Heard> known) {
        this.draft = draft;
        this.options = options;
        this.known = new HashMap<>(known);
        this.nodes = new NodeFinder(draft.fleet(), draft.caller());
        this.holds = new HoldBatch(draft);
        this.pauses = new PauseBatch(draft);
    }

    /** Resolved alerts come first, as they may make room under a taint limit. */
    AlertReceipt receive(AlertNotification notification, NodeChanges changes) {
        if (notification.truncatedAlerts() > 0) {
            warnings.add(new Warning(
                    Warning.Code.TruncatedAlerts,
                    "the sender left %s out, for which nothing is held or released; set its max_alerts to 0"
                            .formatted(Plural.of(notification.truncatedAlerts(), "alert"))));
        }
        for (Alert alert : notification.alerts().stream()
                .sorted(Comparator.comparing(one -> !one.isResolved()))
                .toList()) {
            try {
                receive(alert);
            } catch (IllegalArgumentException | ProblemException refused) {
                skipped.add(new AlertReceipt.Skipped(alert.fingerprint(), String.valueOf(refused.getMessage())));
            }
        }
        pauses.save();
        changes.request(draft, holds.nodes());
        return new AlertReceipt(
                held,
                released,
                outdated,
                skipped,
                warnings.stream().limit(MAX_WARNINGS).toList(),
                null);
    }

    /** By holder, what was not known before. */
    Map<String, Heard> news() {
        return news;
    }

    private void receive(Alert alert) {
        String holder = alert.holder(draft.caller());
        alert.requireKnownStatus();
        Heard before = known.get(holder);
        // It has ended and fired again, and its resolution is late or lost.
        boolean anew =
                before != null && alert.startsAt() != null && alert.startsAt().isAfter(before.startsAt());
        if (!hear(alert, holder)) {
            outdated++;
            return;
        }
        // The taint comes last, and is put on although a drain is missing.
        ProblemException refusal = null;
        boolean ended = false;
        for (String drain : options.pauseDrain()) {
            try {
                ended |= steer(drain, alert, holder);
            } catch (ProblemException refused) {
                refusal = refused;
            }
        }
        if (alert.asksForTaint(options)) {
            ended |= taint(alert, holder, anew);
        }
        if (refusal != null) {
            throw refusal;
        }
        held += alert.isResolved() ? 0 : 1;
        released += ended ? 1 : 0;
    }

    /** @return false if it is outdated */
    private boolean hear(Alert alert, String holder) {
        Heard heard = Heard.of(alert, draft.now()).orElse(null);
        Heard before = known.get(holder);
        if (heard == null || (before != null && heard.repeats(before))) {
            return true;
        }
        if (before != null && heard.isOutdatedBy(before)) {
            return false;
        }
        known.put(holder, heard);
        news.put(holder, heard);
        return true;
    }

    /** @return whether it has ended a pause */
    private boolean steer(String drain, Alert alert, String holder) {
        if (alert.isResolved()) {
            return pauses.resume(drain, holder);
        }
        String reason = alert.reason();
        pauses.pause(
                drain,
                new AlertPause(
                        holder,
                        reason == null ? null : Json.storable(reason, MAX_PAUSE_REASON_LENGTH),
                        options.ttlSeconds() == null ? null : draft.now().plusSeconds(options.ttlSeconds())));
        return false;
    }

    /** @return whether it has ended a hold */
    private boolean taint(Alert alert, String holder, boolean anew) {
        String node = nodes.find(alert.host(options));
        if (alert.isResolved()) {
            return holds.release(node, holder);
        }
        String device = alert.device(options);
        List<String> taints = alert.taints(options);
        Function<Taint, HoldRequest> request = taint ->
                new HoldRequest(taint, null, false, new HoldTerms(alert.reason(), null, options.ttlSeconds(), null));
        if (device == null
                || draft.fleet().requireNode(node).devices(device, null, null).size() == 1) {
            holds.hold(
                    new Carrier(node, device, null, null),
                    taints.stream()
                            .map((device == null ? TaintInput.NODE : TaintInput.DEVICE)::parse)
                            .map(request)
                            .toList(),
                    holder,
                    anew);
        } else {
            holds.hold(
                    new Carrier(node, null, null, null),
                    taints.stream()
                            .map(taint -> inPlaceOfDevice(taint, node, device))
                            .map(request)
                            .toList(),
                    holder,
                    anew);
            warnings.add(new Warning(
                    Warning.Code.UnknownDevice,
                    "node %s has no single device %s, so the node takes no new pods instead; see deviceLabel and devicePrefix"
                            .formatted(node, Violation.quote(device))));
        }
        return false;
    }

    /** Nobody can tell whom the fault concerns, so nobody is evicted. A taint that only informs closes nothing. */
    private static Taint inPlaceOfDevice(String text, String node, String device) {
        if (text.endsWith(":" + Effect.None)) {
            throw ProblemException.notFound("device", node + "/" + device);
        }
        Taint taint = TaintInput.NODE.parse(text);
        return taint.effect() == Effect.NoExecute ? new Taint(taint.key(), taint.value(), Effect.NoSchedule) : taint;
    }
}
