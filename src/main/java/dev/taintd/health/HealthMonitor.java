package dev.taintd.health;

import static java.util.Objects.requireNonNull;

import dev.taintd.eviction.RateLimits;
import dev.taintd.job.BackgroundJob;
import dev.taintd.model.Conditions;
import dev.taintd.model.Node;
import dev.taintd.model.Times;
import dev.taintd.node.NodeChanges;
import dev.taintd.rules.TokenBucket;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.draft.TurnLimits;
import dev.taintd.store.fleet.Fleet;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/**
 * Notices silence, and hands out the NoExecute taints. It keeps no queue: each pass works out from the stored nodes
 * which of them still wait, so none can be forgotten, whatever order they fail and recover in.
 */
@Service
public class HealthMonitor implements BackgroundJob {
    static final Duration PERIOD = Duration.ofMillis(200);

    /** The shortest heartbeat timeout, so looking this often is never late. */
    private static final Duration WHILE_HEALTHY = Duration.ofSeconds(1);

    private final Store store;
    private final HeartbeatTable heartbeats;
    private final NodeChanges changes;
    private final RateLimits rateLimits;
    private final HealthSettings settings;
    private final int nodesPerTurn;

    HealthMonitor(
            Store store,
            HeartbeatTable heartbeats,
            NodeChanges changes,
            RateLimits rateLimits,
            HealthSettings settings,
            TurnLimits limits) {
        this.nodesPerTurn = limits.nodes();
        this.store = store;
        this.heartbeats = heartbeats;
        this.changes = changes;
        this.rateLimits = rateLimits;
        this.settings = settings;
    }

    @Override
    public Duration pass() {
        if (store.cachedFleet().nodes().allMatch(node -> node.conditions() == null)) {
            return WHILE_HEALTHY;
        }
        Store.View view = store.view();
        Fleet fleet = view.fleet();
        if (new Zones(fleet, settings).blackout()) {
            heartbeats.blackout(view.now());
        }
        Map<Node, Instant> timeouts = timeouts(fleet, view.now(), view.now().plus(WHILE_HEALTHY));
        Duration untilSilent = BackgroundJob.until(
                timeouts.values().stream().min(Comparator.naturalOrder()).orElse(null), view.now());
        if (untilSilent.isZero()
                || !paced(fleet, view.now(), (zone, bucket) -> {}).isEmpty()) {
            return store.writeAlone(this::act);
        }
        boolean anyWaits = fleet.nodes().anyMatch(Node::awaitsNoExecute);
        return Collections.min(List.of(untilSilent, anyWaits ? PERIOD : WHILE_HEALTHY));
    }

    /** No NoExecute taint is granted until all silent nodes are marked, as the zones' rates depend on how many they are. */
    private Duration act(Draft draft) {
        Instant now = draft.now();
        List<Node> silent = timeouts(draft.fleet(), now, now).keySet().stream()
                .limit(nodesPerTurn)
                .map(node -> node.withConditions(conditions(node).unreachable(now)))
                .toList();
        changes.apply(draft, silent);
        if (silent.size() == nodesPerTurn) {
            return AT_ONCE;
        }
        List<Node> paced =
                paced(draft.fleet(), now, (zone, bucket) -> rateLimits.save(draft, rateLimitOf(zone), bucket));
        changes.apply(draft, paced);
        return paced.size() == nodesPerTurn ? AT_ONCE : PERIOD;
    }

    /** The nodes whose timeout runs out by the horizon, and when. Only time in which taintd was listening counts. */
    private Map<Node, Instant> timeouts(Fleet fleet, Instant now, Instant horizon) {
        List<Node> watched = fleet.nodes()
                .filter(node -> node.heartbeatTimeoutSeconds() != null
                        && conditions(node).state() != Conditions.State.Unreachable)
                .toList();
        HeartbeatTable.ServicePeriod period = heartbeats.period();
        if (watched.isEmpty() || period.lasted().isBefore(now.minus(settings.outageAfter()))) {
            return Map.of();
        }
        long shortest = watched.stream().mapToLong(HealthMonitor::timeout).min().orElseThrow();
        Map<String, Instant> heard = heartbeats.notHeardSince(horizon.minusSeconds(shortest));
        Map<Node, Instant> timeouts = new LinkedHashMap<>();
        for (Node node : watched) {
            Instant last = conditions(node).reported()
                    ? heard.get(node.name())
                    : conditions(node).since();
            if (last != null && hasTimedOut(node, Times.later(last, period.began()), horizon)) {
                timeouts.put(node, Times.later(last, period.began()).plusSeconds(timeout(node)));
            }
        }
        return timeouts;
    }

    /** The nodes that get their NoExecute taint now, longest failed first; or, in a blackout, those that lose it. */
    private List<Node> paced(Fleet fleet, Instant now, BiConsumer<String, TokenBucket> spent) {
        List<Node> failed = fleet.nodes()
                .filter(node -> node.conditions() != null && node.conditions().failed())
                .toList();
        if (failed.isEmpty()) {
            return List.of();
        }
        Zones zones = new Zones(fleet, settings);
        if (zones.blackout()) {
            return failed.stream()
                    .filter(Node::emptiedByHealth)
                    .limit(nodesPerTurn)
                    .map(node -> HealthHolds.follow(node, false, now))
                    .toList();
        }
        HeartbeatTable.ServicePeriod period = heartbeats.period();
        boolean listening = !period.lasted().isBefore(now.minus(settings.outageAfter()));
        Instant couldReportSince = listening ? Times.later(period.began(), period.lastBlackout()) : now;
        List<Node> granted = new ArrayList<>();
        failed.stream()
                .filter(Node::awaitsNoExecute)
                .filter(node -> conditions(node).reported() || hasTimedOut(node, couldReportSince, now))
                .sorted(Comparator.comparing(node -> conditions(node).since()))
                .collect(Collectors.groupingBy(Zone::of))
                .forEach((zone, waiting) -> {
                    double rate = zones.nodesPerSecond(zone);
                    if (rate > 0) {
                        // A burst of one, as in Kubernetes, unless more than that falls due between two passes.
                        TokenBucket bucket = rateLimits.open(
                                rateLimitOf(zone), rate, Math.max(1, rate * PERIOD.toMillis() / 1000), now);
                        for (int next = 0;
                                next < waiting.size() && granted.size() < nodesPerTurn && bucket.hasToken();
                                next++) {
                            bucket.spend(1);
                            granted.add(HealthHolds.follow(waiting.get(next), true, now));
                        }
                        spent.accept(zone, bucket);
                    }
                });
        return granted;
    }

    private static boolean hasTimedOut(Node node, Instant since, Instant now) {
        return !since.plusSeconds(timeout(node)).isAfter(now);
    }

    private static long timeout(Node node) {
        return requireNonNull(node.heartbeatTimeoutSeconds());
    }

    private static Conditions conditions(Node node) {
        return requireNonNull(node.conditions());
    }

    private static String rateLimitOf(String zone) {
        return "zone/" + zone;
    }
}
