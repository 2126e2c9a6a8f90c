package dev.taintd.eviction;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.model.Times;
import dev.taintd.store.Store;
import dev.taintd.store.draft.TurnLimits;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.store.pod.PodQueries.DeadlineKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Goes round the due pods that the {@link Evictor} has passed. Each batch is tried on a preview first, so pods that
 * must still stay cost the write lane nothing.
 */
@Component
class HeldPods {

    private static final Duration EVERY = Duration.ofMillis(500);

    /**
     * @param after the last pod that this round has tried
     * @param notBefore while other pods fall due, the next batch waits for this time
     */
    private record Round(DeadlineKey after, Instant notBefore) {}

    private final Store store;
    private final PodQueries queries;
    private final DueEvictions evictions;
    private final int batchSize;

    private Round round = new Round(DeadlineKey.START, Instant.MIN);

    HeldPods(Store store, PodQueries queries, DueEvictions evictions, TurnLimits limits) {
        this.store = store;
        this.queries = queries;
        this.evictions = evictions;
        this.batchSize = 2 * limits.pods();
    }

    void startOver() {
        round = new Round(DeadlineKey.START, round.notBefore());
    }

    /**
     * Tries the next batch, and evicts those that may go by now.
     *
     * @param last the last pod that the evictor has passed
     * @param idle whether no other pod is due
     * @return when to go on; null if no such pod is left
     */
    @Nullable
    Instant recheck(DeadlineKey last, Instant now, boolean idle) {
        if (!idle && now.isBefore(round.notBefore())) {
            return round.notBefore();
        }
        DeadlineKey after = round.after();
        List<DeadlineKey> batch = queries.due(now, after, last, batchSize);
        if (batch.isEmpty()) {
            round = new Round(DeadlineKey.START, now.plus(EVERY));
            return after.equals(DeadlineKey.START) ? null : round.notBefore();
        }
        DueEvictions.Tally tally = evictions.attempt(batch, this::evictThoseFreed);
        round = new Round(tally.examined() == 0 ? after : batch.get(tally.examined() - 1), now.plus(EVERY));
        return Times.earlier(round.notBefore(), requireNonNullElse(tally.resumeAt(), now));
    }

    private DueEvictions.Tally evictThoseFreed(List<String> uids) {
        DueEvictions.Tally preview = store.preview(Caller.SYSTEM, draft -> evictions.evict(draft, uids));
        List<String> freed = uids.stream()
                .limit(preview.examined())
                .filter(uid -> !preview.unchanged().contains(uid))
                .toList();
        DueEvictions.Tally real = freed.isEmpty() ? null : store.writeEvictions(draft -> evictions.evict(draft, freed));
        // A turn that did not get to them all leaves the batch to be tried again.
        return real == null || real.examined() == freed.size()
                ? preview
                : new DueEvictions.Tally(0, real.held(), real.gone(), real.unchanged(), real.resumeAt());
    }
}
