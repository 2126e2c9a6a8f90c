package dev.taintd.job;

import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.ReadAhead;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.Signal;
import dev.taintd.store.pod.PodQueries;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Service;

/**
 * Keeps a large change from holding the write lane. The change commits with a note of what its pods still need. Its
 * caller then works that off in short turns before being answered, and so does every replica's job, crash or not.
 */
@Service
public class Backlog implements BackgroundJob {
    private static final int SUBJECTS_PER_LEASE = 50;
    private static final int PODS_PER_TURN = 1100;

    /** How soon the work of a replica that has died is noticed. */
    private static final Duration POLL = Duration.ofSeconds(2);

    private static final Duration WHILE_OTHERS_WORK = Duration.ofMillis(20);
    private static final Duration MAX_CALLER_WAIT = Duration.ofMinutes(5);

    /** @param after the last pod that is done */
    private record Work(BacklogTable.Lease lease, long after) {}

    private final Store store;
    private final BacklogTable table;
    private final PodQueries queries;
    private final ReadAhead readAhead;
    private final Batches batches;

    /** Looked up late, because the features that implement them also add to the backlog. */
    private final ObjectProvider<FollowUp> followUps;

    /** One caller at a time joins in, so that however many wait, the evictor's turn comes soon. */
    private final ReentrantLock callerAtWork = new ReentrantLock();

    private @Nullable Work jobsWork;
    private volatile boolean added;

    Backlog(
            Store store,
            BacklogTable table,
            PodQueries queries,
            ReadAhead readAhead,
            Batches batches,
            ObjectProvider<FollowUp> followUps) {
        this.store = store;
        this.table = table;
        this.queries = queries;
        this.readAhead = readAhead;
        this.batches = batches;
        this.followUps = followUps;
    }

    /** Leaves the pods of these subjects, as of the draft's latest change, for later turns. */
    public void add(Draft draft, FollowUp followUp, List<String> subjects) {
        long position = draft.position();
        draft.alsoWrite(() -> {
            table.add(followUp.task(), subjects, position);
            added = true;
        });
        draft.beforeAnswer(() -> awaitDone(position));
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

    private void awaitDone(long position) {
        long giveUp = System.nanoTime() + MAX_CALLER_WAIT.toNanos();
        Signal never = new Signal();
        while (table.anyThrough(position)) {
            if (System.nanoTime() - giveUp > 0 || Thread.currentThread().isInterrupted()) {
                throw unfinished();
            }
            if (!help()) {
                never.await(WHILE_OTHERS_WORK);
            }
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
        } catch (ProblemException refused) {
            // Its detail would say that nothing was stored.
            throw unfinished();
        } finally {
            callerAtWork.unlock();
        }
    }

    private static ProblemException unfinished() {
        return ProblemType.UNAVAILABLE.because("the change is stored, and its pods are still being brought in step");
    }

    private @Nullable Work lease() {
        BacklogTable.Lease lease = table.lease(SUBJECTS_PER_LEASE);
        return lease == null ? null : new Work(lease, -1);
    }

    /** @return what is left after one turn */
    private @Nullable Work step(Work work) {
        BacklogTable.Lease lease = work.lease();
        FollowUp followUp = followUps.stream()
                .filter(known -> known.task().equals(lease.task()))
                .findFirst()
                .orElseThrow();
        PodQueries.Keys page =
                queries.byAge(followUp.pods(lease.subjects(), lease.position()), work.after(), PODS_PER_TURN);
        Consumer<Draft> handOver = readAhead.pods(uids(page.keys()));
        Function<List<PodQueries.AgeKey>, Optional<Work>> turn = keys -> store.writeAlone(draft -> {
            handOver.accept(draft);
            followUp.apply(draft, draft.pods().withUids(uids(keys)));
            if (keys.size() == page.keys().size() && !page.more()) {
                draft.alsoWrite(() -> table.finish(lease));
                return Optional.empty();
            }
            draft.alsoWrite(() -> table.renew(lease));
            return Optional.of(new Work(lease, keys.get(keys.size() - 1).seq()));
        });
        return (page.keys().isEmpty()
                        ? turn.apply(List.of())
                        : batches.attempt(page.keys(), turn, failing -> Optional.of(new Work(lease, failing.seq()))))
                .orElse(null);
    }

    private static List<String> uids(List<PodQueries.AgeKey> keys) {
        return keys.stream().map(PodQueries.AgeKey::uid).toList();
    }
}
