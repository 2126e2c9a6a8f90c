package dev.taintd.workload;

import dev.taintd.access.Caller;
import dev.taintd.job.Batches;
import dev.taintd.job.EventDrivenJob;
import dev.taintd.model.Ownership;
import dev.taintd.model.Times;
import dev.taintd.owner.PodOwner;
import dev.taintd.owner.PodOwners;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Feed;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.jdbc.Chunks;
import dev.taintd.store.pod.PodQueries;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Makes and removes pods until every job and daemon set has one in each of its slots. It plans outside the lane. */
@Service
public class Reconciler implements EventDrivenJob {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);
    private static final int MAX_OWNERS = 100;
    private static final int MAX_PLANNED_PODS = 20_000;
    private static final int DISMISSED_AT_ONCE = 50;
    private static final Duration RETRY_REFUSED = Duration.ofSeconds(10);

    /** An owner and its pods, as they stood at one position of the feed. */
    private record Snapshot(PodOwner owner, List<PodQueries.Owned> pods, long position) {
        @Override
        public String toString() {
            return owner.owner().kind() + " " + owner.meta().ref();
        }
    }

    private final Store store;
    private final PodQueries queries;
    private final PodOwners owners;
    private final OwnedPods ownedPods;
    private final Batches batches;
    private final ReconcileQueue queue;

    Reconciler(Store store, PodQueries queries, PodOwners owners, OwnedPods ownedPods, Batches batches, Feed feed) {
        this.store = store;
        this.queries = queries;
        this.owners = owners;
        this.ownedPods = ownedPods;
        this.batches = batches;
        this.queue = new ReconcileQueue(feed);
    }

    @Override
    public boolean isWokenBy(Event event) {
        return ReconcileQueue.isOfConcern(event);
    }

    @Override
    public Duration pass() {
        if (PodOwners.all(store.cachedFleet()).findAny().isEmpty()) {
            return IDLE;
        }
        Store.View view = store.view();
        List<PodOwner> due = queue.next(view, MAX_OWNERS);
        List<Snapshot> work = due.isEmpty() ? List.of() : store.read(Caller.SYSTEM, draft -> withWork(draft, due));
        if (!work.isEmpty()) {
            batches.attempt(
                            work,
                            some -> store.writeAlone(draft -> carryOut(draft, some)),
                            failing -> Map.of(failing.owner(), false))
                    .forEach((owner, accepted) -> {
                        if (accepted) {
                            queue.requeue(owner);
                        } else {
                            queue.settle(owner, view.now().plus(RETRY_REFUSED));
                        }
                    });
        }
        return queue.untilNext(view.now());
    }

    private List<Snapshot> withWork(Draft draft, List<PodOwner> due) {
        List<Snapshot> work = new ArrayList<>();
        int read = 0;
        for (int next = 0; next < due.size() && read < MAX_PLANNED_PODS; next++) {
            PodOwner owner = current(draft, due.get(next)).orElse(null);
            if (owner == null) {
                continue;
            }
            // Pods that ended before the owner was created belonged to an earlier one of its name.
            Instant since = Times.later(
                    draft.now().minus(ReconcilePlan.MEMORY), owner.meta().createdAt());
            Snapshot snapshot =
                    new Snapshot(owner, queries.ownedBy(owner.namespace(), owner.owner(), since), draft.position());
            ReconcilePlan plan = plan(draft, snapshot);
            read += snapshot.pods().size();
            if (plan.hasWork()) {
                work.add(snapshot);
            } else {
                queue.settle(owner, plan.dueAt());
            }
        }
        return work;
    }

    /** @return for each owner that it got to, whether admission still takes its pods */
    private Map<PodOwner, Boolean> carryOut(Draft draft, List<Snapshot> work) {
        Map<PodOwner, Boolean> accepted = new LinkedHashMap<>();
        for (Snapshot snapshot : work) {
            if (accepted.isEmpty() || !draft.isFull()) {
                accepted.put(snapshot.owner(), !isCurrent(draft, snapshot) || carryOut(draft, snapshot));
            }
        }
        return accepted;
    }

    /** Always does at least one step, however long planning took. */
    private boolean carryOut(Draft draft, Snapshot snapshot) {
        ReconcilePlan plan = plan(draft, snapshot);
        for (List<String> surplus : Chunks.of(plan.surplus(), DISMISSED_AT_ONCE)) {
            ownedPods.applyTo(draft, draft.pods().withUids(surplus));
            if (draft.isFull()) {
                return true;
            }
        }
        try {
            for (Ownership place : plan.missing()) {
                ownedPods.create(draft, snapshot.owner(), place);
                if (draft.isFull()) {
                    break;
                }
            }
            return true;
        } catch (ProblemException refused) {
            if (refused.type() != ProblemType.INVALID) {
                throw refused;
            }
            LOG.warn("{} cannot make its pods: {}", snapshot, refused.detail());
            return false;
        }
    }

    /** Pods that have ended since make a plan incomplete, never wrong. Another replica's new pods would. */
    private boolean isCurrent(Draft draft, Snapshot snapshot) {
        PodOwner owner = snapshot.owner();
        return current(draft, owner).filter(owner::wantsSameAs).isPresent()
                && !queries.hasNewPods(owner.namespace(), owner.owner(), snapshot.position());
    }

    private ReconcilePlan plan(Draft draft, Snapshot snapshot) {
        PodOwner owner = snapshot.owner();
        return ReconcilePlan.of(
                owner,
                snapshot.pods(),
                draft.fleet(),
                () -> owners.judge(draft.fleet(), owner, draft.now()),
                draft.now());
    }

    private static Optional<? extends PodOwner> current(Draft draft, PodOwner owner) {
        return PodOwners.find(draft.fleet(), owner.namespace(), owner.owner());
    }
}
