package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.budget.BudgetService;
import dev.taintd.job.Batches;
import dev.taintd.model.HeldBack;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.rules.Countdowns;
import dev.taintd.rules.TokenBucket;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodQueries.DeadlineKey;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Evicts those of some pods whose deadline has come, as far as the brakes let them go. */
@Service
class DueEvictions {
    /**
     * @param examined how many of the pods it got to
     * @param held the uids of those that must stay for now
     * @param gone the uids of those that it evicted, without their groups
     * @param unchanged the uids of those that are held as they were before
     * @param resumeAt set when the rate limit stopped it
     */
    record Tally(
            int examined,
            Set<String> held,
            Set<String> gone,
            Set<String> unchanged,
            @Nullable Instant resumeAt) {}

    private final Deadlines deadlines;
    private final Departures departures;
    private final BudgetService budgets;
    private final RateLimits rateLimits;
    private final Batches batches;

    DueEvictions(
            Deadlines deadlines, Departures departures, BudgetService budgets, RateLimits rateLimits, Batches batches) {
        this.batches = batches;
        this.deadlines = deadlines;
        this.departures = departures;
        this.budgets = budgets;
        this.rateLimits = rateLimits;
    }

    /** A pod that makes the work fail counts as held, so that it stops no other. */
    Tally attempt(List<DeadlineKey> keys, Function<List<String>, Tally> work) {
        return batches.attempt(
                keys.stream().map(DeadlineKey::uid).toList(),
                work,
                failing -> new Tally(1, Set.of(failing), Set.of(), Set.of(failing), null));
    }

    /** @param uids in the order of their deadlines */
    Tally evict(Draft draft, List<String> uids) {
        EvictionPolicy policy = EvictionPolicy.of(draft.fleet());

        Double rate = policy.maxPerSecond();
        TokenBucket bucket =
                rate == null ? null : rateLimits.open(Brakes.RATE_LIMIT, rate, Math.max(1, rate), draft.now());
        Brakes brakes = new Brakes(draft, budgets);
        draft.pods().fetchUids(uids);
        long start = draft.position();
        Set<String> held = new HashSet<>();
        Set<String> gone = new HashSet<>();
        Set<Ref> refreshed = new HashSet<>();
        Instant resumeAt = null;
        int examined = 0;
        for (; examined < uids.size() && (examined == 0 || !draft.isLarge()); examined++) {
            // A lapsed hold, or a fellow member's eviction, may have got there first.
            Pod pod = current(draft, uids.get(examined), refreshed);
            if (pod == null || !brakes.isDue(pod.status().evictAt())) {
                continue;
            }
            if (brakes.awaitsLapse(pod)) {
                held.add(pod.uid());
                continue;
            }
            Brakes.Ruling ruling = brakes.rule(pod);
            if (ruling.held() != null) {
                announce(draft, pod, ruling.held());
                held.add(pod.uid());
            } else if (pod.handedOver()) {
                announce(draft, pod, brakes.heldBySource(pod));
                held.add(pod.uid());
            } else if (bucket != null && !bucket.hasToken()) {
                resumeAt = bucket.nextTokenAt();
                break;
            } else {
                int size = evict(draft, pod, brakes, ruling.forced());
                (pod.mirrored() ? held : gone).add(pod.uid());
                if (bucket != null) {
                    bucket.spend(size);
                }
            }
        }
        if (bucket != null) {
            rateLimits.save(draft, Brakes.RATE_LIMIT, bucket);
        }
        Set<String> unchanged = new HashSet<>(held);
        draft.changesAfter(start)
                .forEach(change -> unchanged.remove(change.resource().meta().uid()));
        return new Tally(examined, held, gone, unchanged, resumeAt);
    }

    /** A stored deadline is never trusted: a large change may have reached the node and not yet its pods. */
    private @Nullable Pod current(Draft draft, String uid, Set<Ref> refreshedGroups) {
        Pod pod = draft.pods().withUid(uid).filter(Pod::bound).orElse(null);
        if (pod != null && (pod.group() == null || refreshedGroups.add(pod.group()))) {
            deadlines.refresh(draft, List.of(pod));
            return draft.pods().latest(pod).orElseThrow();
        }
        return pod;
    }

    /** @param held null when it is let go */
    private static void announce(Draft draft, Pod pod, @Nullable HeldBack held) {
        if (!Objects.equals(held, pod.status().heldBack())) {
            draft.save(
                    pod.withStatus(pod.status().withHeldBack(held)),
                    held == null ? PodEvent.EVICTION_RELEASED : PodEvent.EVICTION_HELD);
        }
    }

    /** A mirrored pod is handed over to its source instead. */
    private int evict(Draft draft, Pod pod, Brakes brakes, boolean forced) {
        List<Pod> unit = Departures.unit(draft, pod);
        unit.forEach(member -> announce(draft, member, member.mirrored() ? brakes.heldBySource(member) : null));
        List<Pod> outOfTime = unit.stream()
                .filter(member ->
                        brakes.isDue(Countdowns.deadline(member.status().countdowns())))
                .toList();
        departures.evict(
                draft,
                outOfTime,
                member -> TaintDisruptions.of(
                        draft,
                        member,
                        requireNonNull(Countdowns.soonest(member.status().countdowns())),
                        forced));
        brakes.left(unit);
        return unit.size();
    }
}
