package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.budget.BudgetLedger;
import dev.taintd.budget.BudgetService;
import dev.taintd.model.Countdown;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Times;
import dev.taintd.rules.Holds;
import dev.taintd.store.draft.Draft;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What may hold a due eviction back. The evictor and a pod's {@code heldBy} both ask here. */
public final class Brakes {

    @Schema(type = "string")
    public enum HeldBy {
        Paused,
        RateLimit,
        Budget
    }

    /** How the budgets stand to an eviction that is due. */
    enum Consent {
        GIVEN,
        WITHHELD,
        /** They object, and their time is up. */
        OVERRULED
    }

    static final String RATE_LIMIT = "evictions";

    private final Draft draft;
    private final EvictionPolicy policy;
    private final BudgetLedger ledger;
    private final Map<Ref, Consent> byGroup = new HashMap<>();

    public Brakes(Draft draft, BudgetService budgets) {
        this.draft = draft;
        this.policy = EvictionPolicy.of(draft.fleet());
        this.ledger = budgets.ledger(draft);
    }

    /** Null for a pod that is not due, or is about to go. */
    public @Nullable HeldBy holding(Pod pod) {
        if (!isDue(pod.status().evictAt())) {
            return null;
        }
        if (policy.paused()) {
            return HeldBy.Paused;
        }
        if (consent(pod) == Consent.WITHHELD) {
            return HeldBy.Budget;
        }
        return policy.maxPerSecond() == null ? null : HeldBy.RateLimit;
    }

    boolean isDue(@Nullable Instant deadline) {
        return deadline != null && !deadline.isAfter(draft.now());
    }

    /** A group is held as one. */
    Consent consent(Pod pod) {
        Ref group = pod.group();
        return group == null
                ? consent(List.of(pod))
                : byGroup.computeIfAbsent(group, asked -> consent(Departures.unit(draft, pod)));
    }

    void left(List<Pod> unit) {
        ledger.left(unit);
    }

    private Consent consent(List<Pod> unit) {
        boolean outOfTime = false;
        for (Pod pod : unit) {
            for (Countdown countdown : pod.status().countdowns()) {
                if (isDue(countdown.evictAt())) {
                    long patience = patience(pod, countdown);
                    if (patience == 0) {
                        return Consent.GIVEN;
                    }
                    outOfTime |= isDue(Times.plusSeconds(requireNonNull(countdown.evictAt()), patience));
                }
            }
        }
        if (ledger.objection(unit).isEmpty()) {
            return Consent.GIVEN;
        }
        return outOfTime ? Consent.OVERRULED : Consent.WITHHELD;
    }

    /** A countdown whose taint has gone is about to be cancelled, and until then has no say. */
    private long patience(Pod pod, Countdown countdown) {
        return draft.fleet()
                .node(requireNonNull(pod.status().nodeName()))
                .flatMap(node -> node.taintBehind(countdown))
                .map(held -> Holds.budgetPatienceSeconds(held, draft.now()))
                .orElse(Long.MAX_VALUE);
    }
}
