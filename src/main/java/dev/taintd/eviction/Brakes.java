package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.budget.BudgetLedger;
import dev.taintd.budget.BudgetService;
import dev.taintd.model.HeldBack;
import dev.taintd.model.HeldBy;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Times;
import dev.taintd.rules.Outlook;
import dev.taintd.store.draft.Draft;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What may hold a due eviction back. The evictor, a pod's {@code heldBy} and the forecast all ask here. */
public final class Brakes {
    /**
     * @param held null if it may go
     * @param forced it goes although a budget objects
     */
    record Ruling(@Nullable HeldBack held, boolean forced, Outlook outlook) {}

    /** One step of a forecast. The evictor takes pods in this order: at one moment, those newly due come before those that it held. */
    private record Attempt(Instant at, boolean again, String firstUid, List<Pod> unit, Outlook outlook) {
        static final Comparator<Attempt> ORDER = Comparator.comparing(Attempt::at)
                .thenComparing(Attempt::again)
                .thenComparing(attempt -> requireNonNull(attempt.outlook.dueAt()))
                .thenComparing(Attempt::firstUid);
    }

    static final String RATE_LIMIT = "evictions";

    private final Draft draft;
    private final EvictionPolicy policy;
    private final BudgetLedger ledger;
    private final Outlooks outlooks;
    private final Map<Ref, Ruling> byGroup = new HashMap<>();
    private final Map<Ref, Boolean> awaitingLapse = new HashMap<>();

    public Brakes(Draft draft, BudgetService budgets) {
        this.draft = draft;
        this.policy = EvictionPolicy.of(draft.fleet());
        this.ledger = budgets.ledger(draft);
        this.outlooks = new Outlooks(draft.fleet(), draft.now());
    }

    /** Null for a pod that is not due, or is about to go. */
    public @Nullable HeldBack holding(Pod pod) {
        if (!isDue(pod.status().evictAt())) {
            return null;
        }
        HeldBack held = rule(pod).held();
        if (held == null && pod.handedOver()) {
            return heldBySource(pod);
        }
        return held != null || policy.maxPerSecond() == null ? held : HeldBack.RATE_LIMIT;
    }

    /** For a mirrored pod that may go. It tells the source from when to pass its own budgets by. */
    HeldBack heldBySource(Pod pod) {
        Instant forcedAt = rule(pod).outlook().forcedAt();
        // A time that has passed would otherwise move on with the clock.
        boolean settled =
                pod.handedOver() && isDue(forcedAt) && isDue(pod.status().forcedAt());
        return new HeldBack(HeldBy.Source, null, settled ? pod.status().forcedAt() : forcedAt);
    }

    /**
     * Runs the budgets ahead in time, and uses up the ledger. No replacement is expected, so a budget never regains room.
     *
     * @param units the pods that are counting down, each alone or with its group
     * @return by uid, those that will stay past their deadline
     */
    public static Map<String, HeldBack> forecast(
            List<List<Pod>> units, Outlooks outlooks, BudgetLedger ledger, Instant now) {
        Map<String, HeldBack> held = new HashMap<>();
        PriorityQueue<Attempt> attempts = new PriorityQueue<>(Attempt.ORDER);
        for (List<Pod> unit : units) {
            Outlook outlook = outlooks.of(unit);
            if (outlook.dueAt() != null) {
                String firstUid = Collections.min(unit.stream().map(Pod::uid).toList());
                attempts.add(new Attempt(Times.later(now, outlook.dueAt()), false, firstUid, unit, outlook));
            }
        }
        for (Attempt next = attempts.poll(); next != null; next = attempts.poll()) {
            HeldBack brake =
                    askBudgets(ledger, next.unit, next.outlook, next.at).held();
            if (brake == null) {
                ledger.supposeGone(next.unit);
            } else {
                next.unit.forEach(pod -> held.put(pod.uid(), brake));
                if (brake.forcedAt() != null) {
                    attempts.add(new Attempt(brake.forcedAt(), true, next.firstUid, next.unit, next.outlook));
                }
            }
        }
        return held;
    }

    /** Whether its stored deadline rests only on holds that have expired, and have still to be released. */
    boolean awaitsLapse(Pod pod) {
        Ref group = pod.group();
        Supplier<Boolean> asked =
                () -> !isDue(outlooks.of(Departures.unit(draft, pod)).dueAt());
        return group == null ? asked.get() : awaitingLapse.computeIfAbsent(group, first -> asked.get());
    }

    boolean isDue(@Nullable Instant deadline) {
        return deadline != null && !deadline.isAfter(draft.now());
    }

    /** A group is held as one. */
    Ruling rule(Pod pod) {
        Ref group = pod.group();
        Function<List<Pod>, Ruling> now = unit -> policy.paused()
                ? new Ruling(HeldBack.PAUSED, false, Outlook.STAYS)
                : askBudgets(ledger, unit, outlooks.of(unit), draft.now());
        return group == null
                ? now.apply(List.of(pod))
                : byGroup.computeIfAbsent(group, asked -> now.apply(Departures.unit(draft, pod)));
    }

    void left(List<Pod> unit) {
        ledger.left(unit);
    }

    private static Ruling askBudgets(BudgetLedger ledger, List<Pod> unit, Outlook outlook, Instant at) {
        boolean outOfTime = outlook.forcedAt() != null && !outlook.forcedAt().isAfter(at);
        if (outOfTime && outlook.ignoresBudgets()) {
            return new Ruling(null, false, outlook);
        }
        return ledger.objection(unit)
                .map(objection -> outOfTime
                        ? new Ruling(null, true, outlook)
                        : new Ruling(
                                new HeldBack(HeldBy.Budget, objection.budget(), outlook.forcedAt()), false, outlook))
                .orElse(new Ruling(null, false, outlook));
    }
}
