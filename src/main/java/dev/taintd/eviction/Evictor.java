package dev.taintd.eviction;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.job.BackgroundJob;
import dev.taintd.job.Batches;
import dev.taintd.model.Times;
import dev.taintd.store.Store;
import dev.taintd.store.feed.Event;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.store.pod.PodQueries.DeadlineKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Finds the pods whose deadline has come, a batch at a time. The lane's lock makes that safe on every replica at once.
 * Pods that could not go are passed by, so that they delay no others, and are reconsidered outside the lane.
 */
@Service
public class Evictor implements BackgroundJob {
    private static final int BATCH = 500;
    private static final int RECONSIDERED_BATCH = 2000;
    private static final Duration RECONSIDER_EVERY = Duration.ofMillis(500);

    private final Store store;
    private final PodQueries queries;
    private final DueEvictions evictions;
    private final Batches batches;

    /** The last pod that was passed by. */
    private volatile DeadlineKey passed = DeadlineKey.START;

    /** How far the present round of reconsidering has come. */
    private DeadlineKey reconsidered = DeadlineKey.START;

    private Instant reconsiderAt = Instant.MIN;
    private String policyVersion = "";

    Evictor(Store store, PodQueries queries, DueEvictions evictions, Batches batches) {
        this.store = store;
        this.queries = queries;
        this.evictions = evictions;
        this.batches = batches;
    }

    /** Nearly any change could let a held pod go. */
    @Override
    public boolean isWokenBy(Event event) {
        return PodEvent.EVICTION_SCHEDULED.is(event) || EvictionPolicy.KIND.owns(event) || hasPassedAny();
    }

    @Override
    public Duration pass() {
        Store.View view = store.view();
        Instant now = view.now();
        EvictionPolicy policy = EvictionPolicy.of(view.fleet());
        if (!policy.meta().version().equals(policyVersion)) {
            policyVersion = policy.meta().version();
            passed = DeadlineKey.START;
            reconsidered = DeadlineKey.START;
        }
        int limit = policy.maxPerSecond() == null ? BATCH : (int) Math.min(BATCH, 50 + policy.maxPerSecond());
        List<DeadlineKey> due = queries.due(now, passed, DeadlineKey.END, limit);
        Instant next = due.isEmpty() ? queries.nextDeadline(now) : evictNewlyDue(due, now);
        if (policy.paused()) {
            return BackgroundJob.until(next, now);
        }
        if (hasPassedAny() && (due.isEmpty() || !now.isBefore(reconsiderAt))) {
            reconsiderAt = now.plus(RECONSIDER_EVERY);
            next = Times.earlier(next, reconsider(now));
        }
        return BackgroundJob.until(hasPassedAny() ? Times.earlier(next, reconsiderAt) : next, now);
    }

    /** @return when to go on */
    private Instant evictNewlyDue(List<DeadlineKey> due, Instant now) {
        DueEvictions.Outcome outcome = attempt(due, uids -> store.writeAlone(draft -> evictions.evict(draft, uids)));
        due.stream()
                .limit(outcome.examined())
                .filter(key -> outcome.gone().isEmpty() || outcome.held().contains(key.uid()))
                .forEach(key -> passed = key);
        return requireNonNullElse(outcome.resumeAt(), now);
    }

    /** @return when to go on; null at the end of a round */
    private @Nullable Instant reconsider(Instant now) {
        List<DeadlineKey> held = queries.due(now, reconsidered, passed, RECONSIDERED_BATCH);
        if (held.isEmpty()) {
            passed = reconsidered.equals(DeadlineKey.START) ? DeadlineKey.START : passed;
            reconsidered = DeadlineKey.START;
            return hasPassedAny() ? null : now;
        }
        DueEvictions.Outcome outcome = attempt(held, uids -> {
            DueEvictions.Outcome forecast = store.preview(Caller.SYSTEM, draft -> evictions.evict(draft, uids));
            List<String> free = uids.stream()
                    .limit(forecast.examined())
                    .filter(uid -> !forecast.unchanged().contains(uid))
                    .toList();
            DueEvictions.Outcome real = free.isEmpty() ? null : store.writeAlone(draft -> evictions.evict(draft, free));
            return real == null || real.examined() == free.size()
                    ? forecast
                    : new DueEvictions.Outcome(0, real.held(), real.gone(), real.unchanged(), real.resumeAt());
        });
        if (outcome.examined() > 0) {
            reconsidered = held.get(outcome.examined() - 1);
        }
        return requireNonNullElse(outcome.resumeAt(), now);
    }

    /** A pod that cannot be evicted is passed by like one that is held. */
    private DueEvictions.Outcome attempt(List<DeadlineKey> keys, Function<List<String>, DueEvictions.Outcome> evict) {
        return batches.attempt(
                keys.stream().map(DeadlineKey::uid).toList(),
                evict,
                failing -> new DueEvictions.Outcome(1, Set.of(failing), Set.of(), Set.of(failing), null));
    }

    private boolean hasPassedAny() {
        return !passed.equals(DeadlineKey.START);
    }
}
