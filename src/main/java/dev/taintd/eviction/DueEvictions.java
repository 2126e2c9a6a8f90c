package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.budget.BudgetService;
import dev.taintd.model.Countdown;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Disruption;
import dev.taintd.model.Pod;
import dev.taintd.rules.Countdowns;
import dev.taintd.rules.TokenBucket;
import dev.taintd.store.draft.Draft;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Evicts those of some pods whose deadline has come, as far as the brakes let them go. */
@Service
class DueEvictions {
    /**
     * @param examined how many of the pods it got to
     * @param held the uids of those that a budget holds
     * @param gone the uids of those that it evicted, without their groups
     * @param resumeAt set when the rate limit stopped it
     */
    record Outcome(
            int examined,
            Set<String> held,
            Set<String> gone,
            @Nullable Instant resumeAt) {}

    private final Departures departures;
    private final BudgetService budgets;
    private final RateLimits rateLimits;

    DueEvictions(Departures departures, BudgetService budgets, RateLimits rateLimits) {
        this.departures = departures;
        this.budgets = budgets;
        this.rateLimits = rateLimits;
    }

    /** @param uids in the order of their deadlines */
    Outcome evict(Draft draft, List<String> uids) {
        EvictionPolicy policy = EvictionPolicy.of(draft.fleet());
        if (policy.paused()) {
            return new Outcome(0, Set.of(), Set.of(), null);
        }
        Double rate = policy.maxPerSecond();
        TokenBucket bucket =
                rate == null ? null : rateLimits.open(Brakes.RATE_LIMIT, rate, Math.max(1, rate), draft.now());
        Brakes brakes = new Brakes(draft, budgets);
        draft.pods().fetchUids(uids);
        Set<String> held = new HashSet<>();
        Set<String> gone = new HashSet<>();
        Instant resumeAt = null;
        int examined = 0;
        for (; examined < uids.size() && (gone.isEmpty() || !draft.isFull()); examined++) {
            // A lapsed hold, or a fellow member's eviction, may have got there first.
            Pod pod = draft.pods().withUid(uids.get(examined)).orElse(null);
            if (pod == null || !brakes.isDue(pod.status().evictAt())) {
                continue;
            }
            Brakes.Consent consent = brakes.consent(pod);
            if (consent == Brakes.Consent.WITHHELD) {
                held.add(pod.uid());
            } else if (bucket != null && !bucket.hasToken()) {
                resumeAt = bucket.nextTokenAt();
                break;
            } else {
                int size = evict(draft, pod, brakes, consent == Brakes.Consent.OVERRULED);
                gone.add(pod.uid());
                if (bucket != null) {
                    bucket.spend(size);
                }
            }
        }
        if (bucket != null) {
            rateLimits.save(draft, Brakes.RATE_LIMIT, bucket);
        }
        return new Outcome(examined, held, gone, resumeAt);
    }

    private int evict(Draft draft, Pod pod, Brakes brakes, boolean forced) {
        List<Pod> unit = Departures.unit(draft, pod);
        List<Pod> outOfTime = unit.stream()
                .filter(member ->
                        brakes.isDue(Countdowns.deadline(member.status().countdowns())))
                .toList();
        if (outOfTime.isEmpty()) {
            throw new IllegalStateException("pod " + pod.ref() + " is due, and no countdown says why");
        }
        departures.evict(
                draft,
                outOfTime,
                member -> disruption(
                        requireNonNull(Countdowns.soonest(member.status().countdowns())), draft.now(), forced));
        brakes.left(unit);
        return unit.size();
    }

    private static Disruption disruption(Countdown cause, Instant now, boolean forced) {
        DeviceId device = cause.device();
        String message = device == null
                ? "Taint manager: deleting due to NoExecute taint " + cause.taint()
                : "Device Taint manager: deleting due to NoExecute taint " + cause.taint() + " on device " + device;
        return new Disruption(
                device == null
                        ? Disruption.Reason.DeletionByTaintManager
                        : Disruption.Reason.DeletionByDeviceTaintManager,
                forced ? message + ", forced past a disruption budget" : message,
                now,
                cause.taint(),
                device,
                forced);
    }
}
