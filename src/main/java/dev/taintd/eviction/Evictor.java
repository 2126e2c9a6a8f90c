package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.budget.BudgetService;
import dev.taintd.job.BackgroundJobs;
import dev.taintd.model.Countdown;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Disruption;
import dev.taintd.model.Pod;
import dev.taintd.model.Times;
import dev.taintd.rules.Countdowns;
import dev.taintd.rules.TokenBucket;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.store.pod.StoredPod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** Evicts the pods whose deadline has come, a batch at a time. The lane's lock makes that safe on every replica at once. */
@Service
public class Evictor {

    /**
     * @param examined where the next pass should go on, so that pods which a budget holds delay no others
     * @param resumeAt set when the rate limit ended the pass
     */
    public record Pass(
            int evicted,
            PodQueries.DeadlineKey examined,
            @Nullable Instant resumeAt) {}

    private static final int BATCH = 500;

    /** The longest that a deadline set on a replica which then died can go unnoticed. */
    private static final Duration POLL = Duration.ofMillis(200);

    /** How often pods that a budget held are asked about again. */
    private static final Duration RECONSIDER = Duration.ofMillis(500);

    private final Store store;
    private final PodQueries queries;
    private final Departures departures;
    private final BudgetService budgets;
    private final RateLimits rateLimits;
    private final EvictionAlarm alarm;

    private PodQueries.DeadlineKey examined = PodQueries.DeadlineKey.START;
    private Instant reconsiderAt = Instant.MIN;

    /** Going back to the start now would keep it from ever reaching the pods behind the held ones. */
    private boolean passingHeldPods;

    Evictor(
            Store store,
            PodQueries queries,
            Departures departures,
            BudgetService budgets,
            RateLimits rateLimits,
            EvictionAlarm alarm) {
        this.store = store;
        this.queries = queries;
        this.departures = departures;
        this.budgets = budgets;
        this.rateLimits = rateLimits;
        this.alarm = alarm;
    }

    public Pass pass(PodQueries.DeadlineKey after) {
        return store.writeAlone(draft -> evictDue(draft, after));
    }

    @Scheduled(fixedDelay = 1)
    void run() {
        BackgroundJobs.repeatWhile(this::step);
    }

    /** @return whether to go on without a pause */
    private boolean step() {
        Instant next = queries.nextDeadline(examined).orElse(null);
        Store.View view = store.view();
        Instant now = view.now();
        Instant wakeAt = now.plus(POLL);
        if (EvictionPolicy.of(view.fleet()).paused()) {
            alarm.sleep(now, wakeAt);
            return false;
        }
        boolean due = next != null && !next.isAfter(now);
        if (!examined.equals(PodQueries.DeadlineKey.START) && now.isAfter(reconsiderAt) && !(due && passingHeldPods)) {
            examined = PodQueries.DeadlineKey.START;
            reconsiderAt = now.plus(RECONSIDER);
        } else if (due) {
            Pass pass = pass(examined);
            examined = pass.examined();
            passingHeldPods = pass.evicted() == 0 && pass.resumeAt() == null;
            if (pass.resumeAt() != null) {
                alarm.sleep(now, requireNonNull(Times.earlier(wakeAt, pass.resumeAt())));
            }
        } else {
            alarm.sleep(now, requireNonNull(Times.earlier(wakeAt, next)));
            // Back to the scheduler, which at shutdown waits for a job to return and does not interrupt it.
            return false;
        }
        return true;
    }

    private Pass evictDue(Draft draft, PodQueries.DeadlineKey after) {
        EvictionPolicy policy = EvictionPolicy.of(draft.fleet());
        if (policy.paused()) {
            return new Pass(0, after, null);
        }
        Double rate = policy.maxPerSecond();
        TokenBucket bucket =
                rate == null ? null : rateLimits.open(Brakes.RATE_LIMIT, rate, Math.max(1, rate), draft.now());
        Brakes brakes = new Brakes(draft, budgets);
        List<StoredPod> due = queries.due(draft.now(), after, rate == null ? BATCH : (int) Math.min(BATCH, 50 + rate))
                .pods();
        draft.pods().adopt(due);
        draft.pods()
                .fetchGroups(due.stream()
                        .map(row -> row.pod().group())
                        .filter(Objects::nonNull)
                        .toList());

        int evicted = 0;
        PodQueries.DeadlineKey lastHeld = after;
        Instant resumeAt = null;
        for (StoredPod row : due) {
            // A lapsed hold, or a fellow member's eviction, may have got there first.
            Pod pod = draft.pods().latest(row.pod()).orElseThrow();
            if (!brakes.isDue(pod.status().evictAt())) {
                continue;
            }
            Brakes.Consent consent = brakes.consent(pod);
            if (consent == Brakes.Consent.WITHHELD) {
                lastHeld = PodQueries.DeadlineKey.of(row.pod());
            } else if (bucket != null && !bucket.hasToken()) {
                resumeAt = bucket.nextTokenAt();
                break;
            } else {
                int gone = evict(draft, pod, brakes, consent == Brakes.Consent.OVERRULED);
                evicted += gone;
                if (bucket != null) {
                    bucket.spend(gone);
                }
            }
        }
        if (bucket != null) {
            rateLimits.save(draft, Brakes.RATE_LIMIT, bucket);
        }
        return new Pass(evicted, lastHeld, resumeAt);
    }

    private int evict(Draft draft, Pod pod, Brakes brakes, boolean forced) {
        List<Pod> unit = Departures.unit(draft, pod);
        List<Pod> outOfTime = unit.stream()
                .filter(member ->
                        brakes.isDue(Countdowns.deadline(member.status().countdowns())))
                .toList();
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
