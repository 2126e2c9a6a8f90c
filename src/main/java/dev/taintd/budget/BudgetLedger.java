package dev.taintd.budget;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Owner;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.owner.PodOwners;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodCounts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The budgets' room during one command. A namespace's pods are counted once, when first needed, and the count is kept. */
public final class BudgetLedger {
    public record Objection(String budget, String detail) {}

    private static final class Count {
        final Set<Owner> owners = new HashSet<>();
        int healthy;
        long replicas = -1;

        Count copy() {
            Count copy = new Count();
            copy.owners.addAll(owners);
            copy.healthy = healthy;
            copy.replicas = replicas;
            return copy;
        }
    }

    private final Draft draft;
    private final Fleet fleet;
    private final PodCounts podCounts;
    private final PodOwners owners;
    private final Set<String> countedNamespaces = new HashSet<>();
    private final Map<Ref, Count> counts = new HashMap<>();

    private @Nullable BudgetLedger forkedFrom;

    /** @param fleet whose budgets and jobs count */
    BudgetLedger(Draft draft, Fleet fleet, PodCounts podCounts, PodOwners owners) {
        this.fleet = fleet;
        this.draft = draft;
        this.podCounts = podCounts;
        this.owners = owners;
    }

    /** A ledger to suppose things on. It takes its counts from this one, which spares their queries. */
    public BudgetLedger fork() {
        BudgetLedger fork = new BudgetLedger(draft, fleet, podCounts, owners);
        fork.forkedFrom = this;
        return fork;
    }

    /** Why these bound pods cannot all leave now; empty if every budget has room. */
    public Optional<Objection> objection(List<Pod> leaving) {
        Map<Ref, Integer> charged = new HashMap<>();
        for (Pod pod : leaving) {
            for (DisruptionBudget budget : selecting(pod)) {
                if (!spares(budget, pod, charged)) {
                    return Optional.of(new Objection(budget.name(), shortfall(budget)));
                }
            }
        }
        return Optional.empty();
    }

    /** Those that would find no room, if they all left in this order. */
    public Set<Pod> protectedAmong(List<Pod> leaving) {
        Map<Ref, Integer> charged = new HashMap<>();
        Set<Pod> guarded = new HashSet<>();
        for (Pod pod : leaving) {
            for (DisruptionBudget budget : selecting(pod)) {
                if (!spares(budget, pod, charged)) {
                    guarded.add(pod);
                }
            }
        }
        return guarded;
    }

    public boolean covers(Pod pod) {
        return !selecting(pod).isEmpty();
    }

    /** To be told of every bound pod that is evicted while this ledger is in use. A later count sees it for itself. */
    public void left(List<Pod> gone) {
        supposeGone(gone.stream()
                .filter(pod -> countedNamespaces.contains(pod.namespace()))
                .toList());
    }

    /** For a forecast, in which the pods are still there. */
    public void supposeGone(List<Pod> pods) {
        pods.stream().filter(Pod::healthy).forEach(pod -> selecting(pod).forEach(budget -> count(budget).healthy--));
    }

    /** For a look back at the time before these pods left or changed. */
    public void supposeBack(List<Pod> pods) {
        pods.stream().filter(Pod::healthy).forEach(pod -> selecting(pod).forEach(budget -> count(budget).healthy++));
    }

    public boolean hasBudgets(String namespace) {
        return NamespaceBudgets.anyIn(fleet, namespace);
    }

    public DisruptionBudget counted(DisruptionBudget budget) {
        return budget.withStatus(status(budget));
    }

    public DisruptionBudget.Status status(DisruptionBudget budget) {
        Count count = count(budget);
        if (count.replicas < 0) {
            String namespace = requireNonNull(budget.meta().namespace());
            count.replicas = count.owners.stream()
                    .mapToLong(owner -> owners.replicas(fleet, namespace, owner, draft.now()))
                    .sum();
        }
        Long desired = budget.desired(count.replicas);
        return new DisruptionBudget.Status(
                count.healthy, desired, desired == null ? 0 : Math.max(0, count.healthy - desired));
    }

    /** As in Kubernetes, an unready pod that its policy lets go is not charged, and any other needs room. */
    private boolean spares(DisruptionBudget budget, Pod pod, Map<Ref, Integer> charged) {
        if (!pod.healthy()
                && budget.unhealthyPodEvictionPolicy() == DisruptionBudget.UnhealthyPodEvictionPolicy.AlwaysAllow) {
            return true;
        }
        DisruptionBudget.Status status = status(budget);
        Long desired = status.desired();
        if (pod.handedOver()) {
            // It was charged then, and may still go unless the budget has lost others since.
            return desired != null && status.healthy() >= desired;
        }
        return (!pod.healthy() && desired != null && desired > 0 && status.healthy() >= desired)
                || charged.merge(budget.ref(), 1, Integer::sum) <= status.disruptionsAllowed();
    }

    private String shortfall(DisruptionBudget budget) {
        DisruptionBudget.Status status = status(budget);
        return "The disruption budget " + budget.name()
                + (status.desired() == null
                        ? " cannot tell how many pods to expect; set its expectedPods"
                        : " needs " + status.desired() + " healthy pods and has " + status.healthy() + " currently");
    }

    private List<DisruptionBudget> selecting(Pod pod) {
        return NamespaceBudgets.in(fleet, pod.namespace())
                .index()
                .matching(pod.meta().labels());
    }

    private Count count(DisruptionBudget wanted) {
        BudgetLedger source = forkedFrom;
        if (source != null) {
            return counts.computeIfAbsent(
                    wanted.ref(), absent -> source.count(wanted).copy());
        }
        String namespace = requireNonNull(wanted.meta().namespace());
        if (countedNamespaces.add(namespace)) {
            NamespaceBudgets budgets = NamespaceBudgets.in(fleet, namespace);
            for (PodCounts.Census alike : podCounts.census(draft.pods(), namespace, budgets.labelKeys())) {
                for (DisruptionBudget budget : budgets.index().matching(alike.labels())) {
                    Count count = counts.computeIfAbsent(budget.ref(), absent -> new Count());
                    count.healthy += alike.healthy();
                    Optional.ofNullable(alike.owner()).ifPresent(count.owners::add);
                }
            }
        }
        return counts.computeIfAbsent(wanted.ref(), absent -> new Count());
    }
}
