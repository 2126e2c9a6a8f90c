package dev.taintd.workload;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Ownership;
import dev.taintd.model.Times;
import dev.taintd.owner.PodOwner;
import dev.taintd.rules.Judge;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodQueries;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one controller's pods need at one moment.
 *
 * @param surplus the uids of pods that have no slot any more
 * @param dueAt when the next back-off ends
 */
record ReconcilePlan(
        List<Ownership> missing,
        List<String> surplus,
        @Nullable Instant dueAt) {

    /** How far back an eviction or a failure is remembered. A pod that lasted this long also wipes its slot's slate clean. */
    static final Duration MEMORY = Duration.ofMinutes(10);

    private static final long MAX_BACKOFF_SECONDS = 60;

    /** @param pods its live and lately ended pods, oldest first */
    static ReconcilePlan of(
            PodOwner controller, List<PodQueries.Owned> pods, Fleet fleet, Supplier<Judge> admitted, Instant now) {
        Map<String, PodQueries.Owned> filled = new LinkedHashMap<>();
        Map<String, PodQueries.Owned> vacated = new LinkedHashMap<>();
        for (PodQueries.Owned pod : pods) {
            vacated.remove(pod.slot());
            if (pod.vacatedAt() != null) {
                vacated.put(pod.slot(), pod);
            } else if (!pod.finished()) {
                filled.put(pod.slot(), pod);
            }
        }
        List<Ownership> missing = new ArrayList<>();
        Instant dueAt = null;
        for (String slot : controller.slots(fleet, admitted, filled.keySet(), vacated.keySet())) {
            PodQueries.Owned evicted = vacated.get(slot);
            if (filled.remove(slot) != null) {
                continue;
            }
            int inARow = evicted == null ? 0 : evictionsInARow(evicted);
            Instant due =
                    evicted == null ? now : requireNonNull(evicted.vacatedAt()).plus(backoff(inARow));
            if (due.isAfter(now)) {
                dueAt = Times.earlier(dueAt, due);
            } else {
                missing.add(new Ownership(controller.owner(), slot, inARow));
            }
        }
        return new ReconcilePlan(
                missing, filled.values().stream().map(PodQueries.Owned::uid).toList(), dueAt);
    }

    boolean hasWork() {
        return !missing.isEmpty() || !surplus.isEmpty();
    }

    private static int evictionsInARow(PodQueries.Owned last) {
        boolean lasted = requireNonNull(last.createdAt()).plus(MEMORY).isBefore(requireNonNull(last.vacatedAt()));
        return lasted ? 1 : last.replacements() + 1;
    }

    /** 1 s, doubling up to 60 s. */
    private static Duration backoff(int inARow) {
        return Duration.ofSeconds(Math.min(MAX_BACKOFF_SECONDS, 1L << Math.min(inARow - 1, 30)));
    }
}
