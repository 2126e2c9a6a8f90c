package dev.taintd.eviction;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.job.BackgroundJob;
import dev.taintd.job.EventDrivenJob;
import dev.taintd.model.Times;
import dev.taintd.store.Store;
import dev.taintd.store.draft.TurnLimits;
import dev.taintd.store.feed.Event;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.store.pod.PodQueries.DeadlineKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Service;

/**
 * Finds the pods whose deadline has come, a batch at a time. The lane's lock makes that safe on every replica at once.
 * It walks the deadlines in order, and passes the pods that must stay, so that they delay no others. {@link HeldPods}
 * comes back to those.
 */
@Service
public class Evictor implements EventDrivenJob {

    /** Under a rate limit, a batch has this many pods more than may go in a second, as some will be held. */
    private static final int SPARE = 50;

    /**
     * @param policyVersion another policy may let anybody go, so the walk starts again
     * @param passed the last pod that had to stay
     */
    private record Walk(String policyVersion, DeadlineKey passed) {

        boolean hasPassedAny() {
            return !passed.equals(DeadlineKey.START);
        }
    }

    private final Store store;
    private final PodQueries queries;
    private final DueEvictions evictions;
    private final HeldPods held;
    private final int batchSize;

    private volatile Walk walk = new Walk("", DeadlineKey.START);

    Evictor(Store store, PodQueries queries, DueEvictions evictions, HeldPods held, TurnLimits limits) {
        this.store = store;
        this.queries = queries;
        this.evictions = evictions;
        this.held = held;
        this.batchSize = limits.pods() / 2;
    }

    /** Nearly any change could let a held pod go. */
    @Override
    public boolean isWokenBy(Event event) {
        return PodEvent.EVICTION_SCHEDULED.is(event) || EvictionPolicy.KIND.owns(event) || walk.hasPassedAny();
    }

    @Override
    public Duration pass() {
        Store.View view = store.view();
        Instant now = view.now();
        EvictionPolicy policy = EvictionPolicy.of(view.fleet());
        if (!policy.meta().version().equals(walk.policyVersion())) {
            walk = new Walk(policy.meta().version(), DeadlineKey.START);
            held.startOver();
        }
        int limit =
                policy.maxPerSecond() == null ? batchSize : (int) Math.min(batchSize, SPARE + policy.maxPerSecond());
        List<DeadlineKey> due = queries.due(now, walk.passed(), DeadlineKey.END, limit);
        Instant next = due.isEmpty() ? queries.nextDeadline(now) : evict(due, now);
        if (walk.hasPassedAny() && !policy.paused()) {
            Instant again = held.recheck(walk.passed(), now, due.isEmpty());
            if (again == null) {
                walk = new Walk(walk.policyVersion(), DeadlineKey.START);
                return AT_ONCE;
            }
            next = Times.earlier(next, again);
        }
        return BackgroundJob.until(next, now);
    }

    /** @return when to go on */
    private Instant evict(List<DeadlineKey> due, Instant now) {
        DueEvictions.Tally tally =
                evictions.attempt(due, uids -> store.writeEvictions(draft -> evictions.evict(draft, uids)));
        // A batch that evicts nobody is passed as a whole, or the walk would never get on.
        due.stream()
                .limit(tally.examined())
                .filter(key -> tally.gone().isEmpty() || tally.held().contains(key.uid()))
                .forEach(key -> walk = new Walk(walk.policyVersion(), key));
        return requireNonNullElse(tally.resumeAt(), now);
    }
}
