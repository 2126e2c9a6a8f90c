package dev.taintd.backlog;

import dev.taintd.job.Batches;
import dev.taintd.job.EventDrivenJob;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.DeferredWork;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.fleet.FleetCache;
import dev.taintd.store.jdbc.Outages;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Service;
import tools.jackson.core.JacksonException;

/**
 * Keeps a large change from holding the write lane. The change commits with a note of what is still to be done. Its
 * caller then works that off in short turns before being answered, and so does every replica's job, crash or not.
 */
@Service
public class Backlog implements EventDrivenJob, DeferredWork {

    private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);

    private static final int SUBJECTS_PER_LEASE = 50;

    /** How soon the work of a replica that has died is noticed. */
    private static final Duration POLL = Duration.ofSeconds(2);

    private static final Duration WHILE_OTHERS_WORK = Duration.ofMillis(20);
    private static final Duration MAX_CALLER_WAIT = Duration.ofMinutes(5);

    /** @param after the order of the last item that is done */
    private record Work(BacklogTable.Lease lease, long after) {}

    private final Store store;
    private final FleetCache fleetCache;
    private final BacklogTable table;
    private final Batches batches;

    /** Looked up late, because the features that implement them also add to the backlog. */
    private final ObjectProvider<FollowUp> followUps;

    /** One caller at a time joins in, so that however many wait, the evictor's turn comes soon. */
    private final ReentrantLock callerAtWork = new ReentrantLock();

    private @Nullable Work jobsWork;
    private volatile boolean added;

    Backlog(
            Store store,
            FleetCache fleetCache,
            BacklogTable table,
            Batches batches,
            ObjectProvider<FollowUp> followUps) {
        this.store = store;
        this.fleetCache = fleetCache;
        this.table = table;
        this.batches = batches;
        this.followUps = followUps;
    }

    /** Applies the follow-up of the draft's latest change in this turn if it fits, and else in later ones. */
    public void doOrDefer(Draft draft, FollowUp followUp, List<String> subjects) {
        if (!subjects.isEmpty() && !appliesAtOnce(draft, followUp, subjects)) {
            long position = draft.position();
            draft.defer(() -> {
                // The other replicas must replay this change before they can write. Their waiting writes go first.
                table.add(followUp.task(), subjects, position, fleetCache.othersCatchUpTime(subjects.size()));
                added = true;
            });
        }
    }

    /** How many pods and nodes have made their follow-up fail, and wait to be tried again. */
    public long countFailed() {
        return table.countFailed();
    }

    List<String> subjectsOf(FollowUp followUp) {
        return table.subjectsOf(followUp.task());
    }

    @Override
    public boolean isWokenBy(Event event) {
        return added;
    }

    @Override
    public Duration pass() {
        added = false;
        Work work = jobsWork == null ? lease() : jobsWork;
        jobsWork = null;
        if (work == null) {
            return POLL;
        }
        jobsWork = step(work);
        return AT_ONCE;
    }

    /** The change is stored by now, so no refusal from here may say that it is not. */
    @Override
    public void awaitDone(long position) {
        long giveUp = System.nanoTime() + MAX_CALLER_WAIT.toNanos();
        while (System.nanoTime() - giveUp < 0 && !Thread.currentThread().isInterrupted()) {
            try {
                if (!table.anyThrough(position)) {
                    return;
                }
                if (help()) {
                    continue;
                }
            } catch (RuntimeException failure) {
                if (Outages.overload(failure).isEmpty()) {
                    LOG.warn("A caller stops waiting for the backlog: {}", failure.toString());
                    break;
                }
            }
            LockSupport.parkNanos(WHILE_OTHERS_WORK.toNanos());
        }
        throw ProblemType.UNAVAILABLE.because("the change is stored, and its pods are still being brought in step");
    }

    /** A pod that cannot be read must not fail the change. In the backlog it fails alone. */
    private static boolean appliesAtOnce(Draft draft, FollowUp followUp, List<String> subjects) {
        try {
            return draft.attempt(draft.caller(), same -> followUp.applyAtOnce(draft, subjects));
        } catch (JacksonException unreadable) {
            return false;
        }
    }

    /** @return whether there was something to do */
    private boolean help() {
        if (!callerAtWork.tryLock()) {
            return false;
        }
        try {
            Work work = lease();
            boolean found = work != null;
            while (work != null) {
                work = step(work);
            }
            return found;
        } finally {
            callerAtWork.unlock();
        }
    }

    private @Nullable Work lease() {
        BacklogTable.Lease lease = table.lease(SUBJECTS_PER_LEASE);
        return lease == null ? null : new Work(lease, -1);
    }

    /** @return what is left after one turn; null if nothing is */
    private @Nullable Work step(Work work) {
        BacklogTable.Lease lease = work.lease();
        FollowUp followUp = followUps.stream()
                .filter(known -> known.task().equals(lease.task()))
                .findFirst()
                .orElseThrow();
        FollowUp.Page page = lease.failed()
                ? FollowUp.Page.of(lease.subjects(), work.after())
                : followUp.find(lease.subjects(), lease.position(), work.after());
        Function<List<FollowUp.Item>, Optional<Work>> turn = items -> takeTurn(followUp, work, page, items);
        return (page.items().isEmpty()
                        ? turn.apply(List.of())
                        : batches.attempt(page.items(), turn, failing -> setAside(lease, failing)))
                .orElse(null);
    }

    /** @param items the page's, or the first few of them */
    private Optional<Work> takeTurn(FollowUp followUp, Work work, FollowUp.Page page, List<FollowUp.Item> items) {
        Predicate<Draft> finishes = items.isEmpty()
                ? draft -> true
                : followUp.prepare(items.stream().map(FollowUp.Item::key).toList());
        return store.writeAlone(draft -> {
            if (!finishes.test(draft)) {
                return goOn(draft, work);
            }
            if (items.size() < page.items().size() || page.more()) {
                return goOn(
                        draft,
                        new Work(work.lease(), items.get(items.size() - 1).order()));
            }
            draft.alsoWrite(() -> table.finish(work.lease()));
            return Optional.empty();
        });
    }

    private Optional<Work> setAside(BacklogTable.Lease lease, FollowUp.Item failing) {
        return store.writeAlone(draft -> {
            draft.alsoWrite(() -> table.addFailed(lease.task(), failing.key(), lease.position()));
            return goOn(draft, new Work(lease.without(failing.key()), lease.failed() ? -1 : failing.order()));
        });
    }

    private Optional<Work> goOn(Draft draft, Work left) {
        draft.alsoWrite(() -> table.renew(left.lease()));
        return Optional.of(left);
    }
}
