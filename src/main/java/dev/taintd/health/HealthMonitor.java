package dev.taintd.health;

import static java.util.Objects.requireNonNull;

import dev.taintd.eviction.RateLimits;
import dev.taintd.model.Conditions;
import dev.taintd.model.Node;
import dev.taintd.model.Times;
import dev.taintd.node.NodeChanges;
import dev.taintd.rules.TokenBucket;
import dev.taintd.store.Store;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/**
 * Notices silence, and hands out the NoExecute taints. It keeps no queue: each pass works out from the stored nodes
 * which of them still wait, so none can be forgotten, whatever order they fail and recover in.
 */
@Service
public class HealthMonitor {

    private static final long PERIOD_MILLIS = 200;

    private final Store store;
    private final HeartbeatTable heartbeats;
    private final NodeChanges changes;
    private final RateLimits rateLimits;
    private final HealthSettings settings;

    HealthMonitor(
            Store store,
            HeartbeatTable heartbeats,
            NodeChanges changes,
            RateLimits rateLimits,
            HealthSettings settings) {
        this.store = store;
        this.heartbeats = heartbeats;
        this.changes = changes;
        this.rateLimits = rateLimits;
        this.settings = settings;
    }

    /** Records that heartbeats can be taken. It has its own thread, so that a busy lane does not pass for an outage. */
    @Scheduled(fixedDelay = PERIOD_MILLIS)
    public void pulse() {
        Store.View view = store.view();
        if (view.fleet().nodes().anyMatch(node -> node.conditions() != null)) {
            heartbeats.listening(view.now(), settings.outageAfter());
        }
    }

    /** Looks first, and takes a turn in the lane only if there is something to do. */
    @Scheduled(fixedDelay = PERIOD_MILLIS)
    public void pass() {
        Store.View view = store.view();
        Fleet fleet = view.fleet();
        if (fleet.nodes().allMatch(node -> node.conditions() == null)) {
            return;
        }
        if (new Zones(fleet, settings).blackout()) {
            heartbeats.blackout(view.now());
        }
        if (!silent(fleet, view.now()).isEmpty()
                || !paced(fleet, view.now(), (zone, bucket) -> {}).isEmpty()) {
            store.writeAlone(draft -> {
                changes.apply(draft, silent(draft.fleet(), draft.now()));
                return changes.apply(
                        draft,
                        paced(
                                draft.fleet(),
                                draft.now(),
                                (zone, bucket) -> rateLimits.save(draft, rateLimitOf(zone), bucket)));
            });
        }
    }

    /** Heartbeats of nodes that were deleted. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.HOURS)
    void tidy() {
        Store.View view = store.view();
        heartbeats.forget(
                heartbeats.notHeardSince(view.now()).keySet().stream()
                        .filter(name -> view.fleet().node(name).isEmpty())
                        .toList(),
                view.now());
    }

    /** The nodes whose timeout has run out, marked unreachable. Only time in which taintd was listening counts. */
    private List<Node> silent(Fleet fleet, Instant now) {
        List<Node> watched = fleet.nodes()
                .filter(node -> node.heartbeatTimeoutSeconds() != null
                        && conditions(node).state() != Conditions.State.Unreachable)
                .toList();
        HeartbeatTable.ServicePeriod period = heartbeats.period();
        if (watched.isEmpty() || period.lasted().isBefore(now.minus(settings.outageAfter()))) {
            return List.of();
        }
        long shortest = watched.stream().mapToLong(HealthMonitor::timeout).min().orElseThrow();
        Map<String, Instant> heard = heartbeats.notHeardSince(now.minusSeconds(shortest));
        List<Node> silent = new ArrayList<>();
        for (Node node : watched) {
            Instant last = conditions(node).reported()
                    ? heard.get(node.name())
                    : conditions(node).since();
            if (last != null && hasTimedOut(node, Times.later(last, period.began()), now)) {
                silent.add(node.withConditions(conditions(node).unreachable(now)));
            }
        }
        return silent;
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
                    .filter(HealthHolds::isBeingEmptied)
                    .map(node -> HealthHolds.follow(node, false, now))
                    .toList();
        }
        HeartbeatTable.ServicePeriod period = heartbeats.period();
        boolean listening = !period.lasted().isBefore(now.minus(settings.outageAfter()));
        Instant couldReportSince = listening ? Times.later(period.began(), period.lastBlackout()) : now;
        List<Node> granted = new ArrayList<>();
        failed.stream()
                .filter(HealthHolds::awaitsNoExecute)
                .filter(node -> conditions(node).reported() || hasTimedOut(node, couldReportSince, now))
                .sorted(Comparator.comparing(node -> conditions(node).since()))
                .collect(Collectors.groupingBy(Zone::of))
                .forEach((zone, waiting) -> {
                    double rate = zones.nodesPerSecond(zone);
                    if (rate > 0) {
                        // A burst of one, as in Kubernetes, unless more than that falls due between two passes.
                        TokenBucket bucket =
                                rateLimits.open(rateLimitOf(zone), rate, Math.max(1, rate * PERIOD_MILLIS / 1000), now);
                        for (int next = 0; next < waiting.size() && bucket.hasToken(); next++) {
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
