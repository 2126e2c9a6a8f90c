package dev.taintd.workload;

import static java.util.Objects.requireNonNull;

import dev.taintd.eviction.Departures;
import dev.taintd.model.Disruption;
import dev.taintd.model.Meta;
import dev.taintd.model.Ownership;
import dev.taintd.model.PodTemplate;
import dev.taintd.model.Ref;
import dev.taintd.model.Times;
import dev.taintd.pod.PodService;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.Feed;
import dev.taintd.store.feed.Signal;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodQueries;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** Makes and removes pods until every controller has one in each of its slots. */
@Service
public class Reconciler {

    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);

    private static final int BATCH = 500;
    private static final int MAX_PREFIX_LENGTH = 240;
    private static final Duration RETRY_REFUSED = Duration.ofSeconds(10);

    private final Store store;
    private final PodQueries queries;
    private final PodService pods;
    private final Departures departures;
    private final Signal nodesChanged;
    private final Signal podsLeft;

    /** @param until when it needs another look although nothing changes; null for never */
    private record Settled(String version, @Nullable Instant until) {}

    /** By the controller's uid. */
    private Map<String, Settled> settled = Map.of();

    Reconciler(Store store, PodQueries queries, PodService pods, Departures departures, Feed feed) {
        this.store = store;
        this.queries = queries;
        this.pods = pods;
        this.departures = departures;
        this.nodesChanged = feed.signalOn(event -> event.type().startsWith(Event.NODE_PREFIX));
        this.podsLeft = feed.signalOn(
                event -> PodEvent.isDeparture(event) && event.data().contains("\"owner\":"));
    }

    /** Looks at each controller that has changed, is due, or may be concerned by what happened since the last pass. */
    @Scheduled(fixedDelay = 150)
    public synchronized void pass() {
        Map<String, Settled> known = settled;
        // If this pass fails, the next looks at everything.
        settled = Map.of();
        boolean anyNodeChanged = nodesChanged.await(Duration.ZERO);
        boolean anyPodLeft = podsLeft.await(Duration.ZERO);
        Store.View view = store.view();
        Map<String, Settled> now = new HashMap<>();
        PodOwners.all(view.fleet()).forEach(controller -> {
            Settled last = known.get(controller.meta().uid());
            boolean concerned = last == null
                    || !last.version().equals(controller.meta().version())
                    || (last.until() != null && !last.until().isAfter(view.now()))
                    || (controller instanceof DaemonSet
                            ? anyNodeChanged || anyPodLeft
                            : anyPodLeft && controller.replicas(view.fleet(), view.now()) > 0);
            now.put(
                    controller.meta().uid(),
                    concerned ? new Settled(controller.meta().version(), reconcile(controller, view)) : last);
        });
        settled = now;
    }

    /** Ends all the pods of a controller that is being deleted. */
    void dismissAll(Draft draft, PodOwner controller) {
        dismiss(
                draft,
                controller,
                owned(controller, draft.now()).stream()
                        .map(PodQueries.Owned::uid)
                        .toList());
    }

    /** @return when to look again */
    private @Nullable Instant reconcile(PodOwner controller, Store.View view) {
        ReconcilePlan plan = plan(controller, view.fleet(), view.now());
        if (!plan.hasWork()) {
            return plan.dueAt();
        }
        try {
            return store.writeAlone(draft -> {
                PodOwners.find(draft.fleet(), namespace(controller), controller.owner())
                        .ifPresent(current -> carryOut(draft, current));
                return draft.now();
            });
        } catch (ProblemException refused) {
            if (refused.type() != ProblemType.INVALID) {
                throw refused;
            }
            LOG.warn(
                    "{} {} cannot make its pods: {}",
                    controller.owner().kind(),
                    controller.meta().ref(),
                    refused.detail());
            return view.now().plus(RETRY_REFUSED);
        }
    }

    private void carryOut(Draft draft, PodOwner controller) {
        ReconcilePlan plan = plan(controller, draft.fleet(), draft.now());
        dismiss(draft, controller, plan.surplus().stream().limit(BATCH).toList());
        PodTemplate template = controller.template();
        for (Ownership place : plan.missing().stream().limit(BATCH).toList()) {
            Meta meta = Meta.of(
                    new Ref(namespace(controller), freshName(controller)), template.labels(), template.annotations());
            pods.createOwned(draft, meta, controller.specFor(place.slot()), place);
        }
    }

    /** A pod whose platform wants to confirm its stop is told to go; any other is simply deleted. */
    private void dismiss(Draft draft, PodOwner controller, List<String> uids) {
        draft.pods().fetchUids(uids);
        String message = controller.owner().kind() + " " + controller.meta().name() + " no longer wants this pod";
        for (String uid : uids) {
            draft.pods()
                    .withUid(uid)
                    .filter(pod -> pod.live() && !pod.status().stopping())
                    .ifPresent(pod -> {
                        if (pod.bound() && pod.spec().stopTimeoutSeconds() > 0) {
                            departures.evict(
                                    draft,
                                    List.of(pod),
                                    told -> Disruption.of(
                                            Disruption.Reason.DeletionByController, message, draft.now()));
                        } else {
                            departures.delete(draft, pod);
                        }
                    });
        }
    }

    private ReconcilePlan plan(PodOwner controller, Fleet fleet, Instant now) {
        return ReconcilePlan.of(controller, owned(controller, now), fleet, now);
    }

    /** Pods that ended before the controller was created belonged to an earlier one of its name. */
    private List<PodQueries.Owned> owned(PodOwner controller, Instant now) {
        return queries.ownedBy(
                namespace(controller),
                controller.owner(),
                Times.later(now.minus(ReconcilePlan.MEMORY), controller.meta().createdAt()));
    }

    private static String namespace(PodOwner controller) {
        return requireNonNull(controller.meta().namespace());
    }

    /** Ten random characters: a clash with a live pod would fail the turn, and the next pass would draw again. */
    private static String freshName(PodOwner controller) {
        String name = controller.meta().name();
        String prefix =
                name.substring(0, Math.min(name.length(), MAX_PREFIX_LENGTH)).replaceAll("[.-]+$", "");
        return prefix + "-"
                + Long.toString(ThreadLocalRandom.current().nextLong(1L << 47, 1L << 51), Character.MAX_RADIX);
    }
}
