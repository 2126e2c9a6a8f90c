package dev.taintd.placement;

import dev.taintd.budget.BudgetLedger;
import dev.taintd.model.Pod;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Victims;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.jdbc.Chunks;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Looks for the node where preempting does the least harm. One search may serve all the members of a group. */
final class VictimSearch {

    private static final int NODES_PER_QUERY = 10;

    private final Draft draft;
    private final BudgetLedger ledger;
    private final int compared;
    private final int maxExamined;

    /** Nodes where the victims would break a budget. Budgets only lose room during a search, so they come last. */
    private final Set<String> guarded = new HashSet<>();

    /**
     * @param compared how many nodes it compares, of those with the least important pods
     * @param maxExamined how far it goes on while every node so far would break a budget, as Kubernetes does
     */
    VictimSearch(Draft draft, BudgetLedger ledger, int compared, int maxExamined) {
        this.draft = draft;
        this.ledger = ledger;
        this.compared = compared;
        this.maxExamined = maxExamined;
    }

    /** @param movable the pods that it may count on to leave */
    Optional<Victims> leastHarm(Pod preemptor, Judge judge, List<Host> hosts, Predicate<Pod> movable) {
        List<Host> candidates = hosts.stream()
                .filter(host -> Preemption.mayHelp(judge, host))
                .sorted(Comparator.comparing((Host host) ->
                                !host.name().equals(preemptor.status().nominatedNodeName()))
                        .thenComparing(host -> guarded.contains(host.name()))
                        .thenComparingInt(host -> host.usage().lowestPriority()))
                .limit(maxExamined)
                .toList();
        Victims best = null;
        int examined = 0;
        for (List<Host> some : Chunks.of(candidates, NODES_PER_QUERY)) {
            boolean onlyGuardedLeft = guarded.contains(some.get(0).name());
            if (best != null
                    && (best.pods().isEmpty()
                            || (examined >= compared && (best.violations() == 0 || onlyGuardedLeft)))) {
                break;
            }
            draft.pods().fetchNodes(some.stream().map(Host::name).toList());
            for (Host host : some) {
                List<Pod> occupants = draft.pods().onNode(host.name()).stream()
                        .filter(movable)
                        .toList();
                Victims victims = Victims.on(host, occupants, judge, ledger::protectedAmong)
                        .orElse(null);
                if (victims != null && victims.violations() > 0) {
                    guarded.add(host.name());
                }
                if (victims != null && (best == null || Victims.LEAST_HARM_FIRST.compare(victims, best) < 0)) {
                    best = victims;
                }
            }
            examined += some.size();
            if (draft.hasLoadedItsShare()) {
                break;
            }
        }
        return Optional.ofNullable(best);
    }

    /** Charges the budgets for pods that an earlier member displaces. */
    void supposeGone(List<Pod> pods) {
        ledger.supposeGone(pods);
    }
}
