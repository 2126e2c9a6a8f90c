package dev.taintd.budget;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.owner.PodOwners;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodQueries;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The budgets' room during one command. Each is counted once, when first needed, and then kept up to date. */
public final class BudgetLedger {

    private static final class Account {
        final DisruptionBudget budget;
        final @Nullable Long desired;
        int healthy;

        Account(DisruptionBudget budget, @Nullable Long desired, int healthy) {
            this.budget = budget;
            this.desired = desired;
            this.healthy = healthy;
        }

        boolean spares(long pods) {
            return desired != null && healthy - pods >= desired;
        }

        String shortfall() {
            return "The disruption budget " + budget.name()
                    + (desired == null
                            ? " cannot tell how many pods to expect; set its expectedPods"
                            : " needs " + desired + " healthy pods and has " + healthy + " currently");
        }
    }

    private final Draft draft;
    private final PodQueries queries;
    private final PodOwners owners;
    private final List<DisruptionBudget> budgets;
    private final Map<Ref, Account> accounts = new HashMap<>();

    BudgetLedger(Draft draft, PodQueries queries, PodOwners owners) {
        this.draft = draft;
        this.queries = queries;
        this.owners = owners;
        this.budgets = draft.fleet().all(DisruptionBudget.KIND);
    }

    /** Why these bound pods cannot all leave now; empty if every budget has room. */
    public Optional<String> objection(List<Pod> leaving) {
        for (DisruptionBudget budget : budgets) {
            long selected = leaving.stream().filter(budget::selects).count();
            if (selected > 0 && !account(budget).spares(selected)) {
                return Optional.of(account(budget).shortfall());
            }
        }
        return Optional.empty();
    }

    /** Those that would find no room, if they all left in this order. */
    public Set<Pod> protectedAmong(List<Pod> leaving) {
        Set<Pod> guarded = new HashSet<>();
        for (DisruptionBudget budget : budgets) {
            int gone = 0;
            for (Pod pod : leaving) {
                if (budget.selects(pod) && !account(budget).spares(++gone)) {
                    guarded.add(pod);
                }
            }
        }
        return guarded;
    }

    /** To be told of every bound pod that is evicted while this ledger is in use. */
    public void left(List<Pod> gone) {
        accounts.values()
                .forEach(account -> account.healthy -=
                        (int) gone.stream().filter(account.budget::selects).count());
    }

    private Account account(DisruptionBudget budget) {
        return accounts.computeIfAbsent(budget.ref(), ref -> {
            String namespace = requireNonNull(ref.namespace());
            List<PodQueries.Census> census = queries.census(draft.pods(), namespace, requireNonNull(budget.selector()));
            long expected = census.stream()
                    .map(PodQueries.Census::owner)
                    .filter(Objects::nonNull)
                    .distinct()
                    .mapToLong(owner -> owners.replicas(draft.fleet(), namespace, owner, draft.now()))
                    .sum();
            return new Account(
                    budget,
                    budget.desired(expected),
                    census.stream().mapToInt(PodQueries.Census::bound).sum());
        });
    }
}
