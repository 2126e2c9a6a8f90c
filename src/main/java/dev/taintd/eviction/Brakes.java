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
import org.jspecify.annotations.Nullable;

/** What may hold a due eviction back. The evictor, a pod's {@code heldBy} and the forecast all ask here. */
public final class Brakes {
    /**
     * @param held null if it may go
     * @param forced it goes although a budget objects
     */
    record Ruling(@Nullable HeldBack held, boolean forced) {
        static final Ruling FREE = new Ruling(null, false);
    }

    /** One step of a forecast. The evictor takes pods in this order: at one moment, those newly due come before those that it held. */
    private record Turn(Instant at, boolean again, List<Pod> unit, Outlook outlook) {
        static final Comparator<Turn> ORDER = Comparator.comparing(Turn::at)
                .thenComparing(Turn::again)
                .thenComparing(turn -> requireNonNull(turn.outlook.dueAt()))
                .thenComparing(
                        turn -> Collections.min(turn.unit.stream().map(Pod::uid).toList()));
    }

    static final String RATE_LIMIT = "evictions";

    private final Draft draft;
    private final EvictionPolicy policy;
    private final BudgetLedger ledger;
    private final Outlooks outlooks;
    private final Map<Ref, Ruling> byGroup = new HashMap<>();

    public Brakes(Draft draft, BudgetService budgets) {
        this.draft = draft;
        this.policy = EvictionPolicy.of(draft.fleet());
        this.ledger = budgets.ledger(draft);
        this.outlooks = new Outlooks(draft.fleet()::requireNode, draft.now());
    }

    /** Null for a pod that is not due, or is about to go. */
    public @Nullable HeldBack holding(Pod pod) {
        if (!isDue(pod.status().evictAt())) {
            return null;
        }
        HeldBack held = rule(pod).held();
        return held != null || policy.maxPerSecond() == null ? held : HeldBack.RATE_LIMIT;
    }

    /**
     * Runs the brakes ahead in time, and uses them up. No replacement is expected, so a budget never regains room.
     *
     * @param units the pods that are counting down, each alone or with its group
     * @return by uid, those that will stay past their deadline
     */
    public Map<String, HeldBack> forecast(List<List<Pod>> units) {
        Map<String, HeldBack> held = new HashMap<>();
        PriorityQueue<Turn> turns = new PriorityQueue<>(Turn.ORDER);
        for (List<Pod> unit : units) {
            Outlook outlook = outlooks.of(unit);
            if (outlook.dueAt() != null) {
                turns.add(new Turn(Times.later(draft.now(), outlook.dueAt()), false, unit, outlook));
            }
        }
        for (Turn turn = turns.poll(); turn != null; turn = turns.poll()) {
            HeldBack brake = rule(turn.unit, turn.outlook, turn.at).held();
            if (brake == null) {
                ledger.supposeGone(turn.unit);
            } else {
                turn.unit.forEach(pod -> held.put(pod.uid(), brake));
                if (brake.forcedAt() != null) {
                    turns.add(new Turn(brake.forcedAt(), true, turn.unit, turn.outlook));
                }
            }
        }
        return held;
    }

    boolean isDue(@Nullable Instant deadline) {
        return deadline != null && !deadline.isAfter(draft.now());
    }

    /** A group is held as one. */
    Ruling rule(Pod pod) {
        Ref group = pod.group();
        Function<List<Pod>, Ruling> now = unit -> rule(unit, outlooks.of(unit), draft.now());
        return group == null
                ? now.apply(List.of(pod))
                : byGroup.computeIfAbsent(group, asked -> now.apply(Departures.unit(draft, pod)));
    }

    void left(List<Pod> unit) {
        ledger.left(unit);
    }

    private Ruling rule(List<Pod> unit, Outlook outlook, Instant at) {
        if (policy.paused()) {
            return new Ruling(HeldBack.PAUSED, false);
        }
        boolean outOfTime = outlook.forcedAt() != null && !outlook.forcedAt().isAfter(at);
        if (outOfTime && outlook.unasked()) {
            return Ruling.FREE;
        }
        return ledger.objection(unit)
                .map(objection -> outOfTime
                        ? new Ruling(null, true)
                        : new Ruling(new HeldBack(HeldBy.Budget, objection.budget(), outlook.forcedAt()), false))
                .orElse(Ruling.FREE);
    }
}
