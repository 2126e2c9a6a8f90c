package dev.taintd.kubernetes.connector;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.taintd.access.Caller;
import dev.taintd.eviction.Brakes;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.model.HeldBack;
import dev.taintd.model.HeldBy;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.rules.Holds;
import dev.taintd.rules.Outlook;
import dev.taintd.rules.Timeline;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodQueries.DeadlineKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the cluster to end the pods that are {@code heldBy: Source}. It goes round them, so that refused ones delay no others. */
final class PodEvictor {

    /** @param forced the budgets have no say, or no longer */
    private record Order(Pod pod, String node, boolean forced) {}

    private static final Logger LOG = LoggerFactory.getLogger(PodEvictor.class);
    private static final int PODS_PER_STEP = 200;

    private final Connector.Parts parts;
    private final ClusterView view;
    private final ChangeQueue changes;
    private final Attempts attempts;

    /** By uid, until their watch shows them terminating. */
    private final Cache<String, Boolean> toldToGo = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();

    private DeadlineKey after = DeadlineKey.START;

    PodEvictor(Connector.Parts parts, ClusterView view, ChangeQueue changes, Attempts attempts) {
        this.parts = parts;
        this.view = view;
        this.changes = changes;
        this.attempts = attempts;
    }

    /** @return whether more is left to do at once */
    boolean step(Instant now, BooleanSupplier hasTime) {
        List<DeadlineKey> keys = parts.queries().handedOver(now, after, PODS_PER_STEP);
        for (DeadlineKey key : keys) {
            after = key;
            if (toldToGo.getIfPresent(key.uid()) == null && !attempts.isRecent(key.uid())) {
                // Asked just before each call, so that none follows a pause or a lift.
                parts.store()
                        .read(Caller.SYSTEM, draft -> orderFor(draft, key.uid()))
                        .ifPresent(this::carryOut);
                if (!hasTime.getAsBoolean()) {
                    return true;
                }
            }
        }
        if (keys.size() < PODS_PER_STEP) {
            after = DeadlineKey.START;
        }
        return false;
    }

    private Optional<Order> orderFor(Draft draft, String uid) {
        Pod pod = draft.pods()
                .withUid(uid)
                .filter(found -> found.bound() && runsAsCopied(found))
                .orElse(null);
        HeldBack held = pod == null ? null : new Brakes(draft, parts.budgets()).holding(pod);
        if (pod == null || held == null || held.by() != HeldBy.Source) {
            return Optional.empty();
        }
        Instant now = draft.now();
        Node node = draft.fleet().requireNode(requireNonNull(pod.status().nodeName()));
        Outlook outlook = new Timeline(withoutTheClustersHolds(node, now), now).outlookOf(pod);
        RealNode real = view.realNodes().get(node.name());
        // On a node that is still open, its replacement could land right back.
        if (!hasCome(outlook.dueAt(), now) || real == null || !real.isClosedBy(Mark.wantedOn(node, now))) {
            return Optional.empty();
        }
        return Optional.of(new Order(pod, node.name(), hasCome(outlook.forcedAt(), now)));
    }

    private void carryOut(Order order) {
        Pod pod = order.pod();
        Runnable call = order.forced()
                ? () -> parts.client().delete(pod)
                : () -> parts.client().evict(pod);
        if (attempts.attempt(ObjectKey.pod(pod.ref()), pod.uid(), order.node(), call)) {
            toldToGo.put(pod.uid(), true);
            LOG.info("{} pod {} on node {}", order.forced() ? "Deleted" : "Evicted", pod.ref(), order.node());
        }
    }

    /** The real pod is this one, and has not changed since it was copied. */
    private boolean runsAsCopied(Pod pod) {
        return pod.meta().wasImportedBy(Hold.CLUSTER)
                && !changes.contains(ObjectKey.pod(pod.ref()))
                && view.pod(pod.ref())
                        .filter(real -> real.uid().equals(pod.uid()) && real.state() == PodObject.State.LIVE)
                        .isPresent();
    }

    /** The cluster enforces its own taints, by its own clock. */
    private static Node withoutTheClustersHolds(Node node, Instant now) {
        UnaryOperator<List<HeldTaint>> release = taints ->
                Holds.release(taints, taint -> true, hold -> hold.holder().equals(Hold.CLUSTER), now);
        return node.withTaints(release.apply(node.taints()))
                .withDevices(device -> device.withTaints(release.apply(device.taints())));
    }

    private static boolean hasCome(@Nullable Instant time, Instant now) {
        return time != null && !time.isAfter(now);
    }
}
