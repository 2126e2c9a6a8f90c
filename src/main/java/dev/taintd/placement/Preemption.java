package dev.taintd.placement;

import dev.taintd.budget.BudgetLedger;
import dev.taintd.budget.BudgetService;
import dev.taintd.eviction.Departures;
import dev.taintd.model.Disruption;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PreemptionPolicy;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Usage;
import dev.taintd.rules.Victims;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.jdbc.Chunks;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Makes room for a pod that fits nowhere, at the cost of less important ones. */
@Service
class Preemption {

    /** Like Kubernetes, it compares a bounded number of nodes: those with the least important pods. */
    private static final int NODES_COMPARED = 100;

    private final Departures departures;
    private final BudgetService budgets;

    Preemption(Departures departures, BudgetService budgets) {
        this.departures = departures;
        this.budgets = budgets;
    }

    /** Told from the copy alone, so that a pod which can displace nobody costs no query. */
    static boolean mayHelp(Judge judge, Host host) {
        return judge.spec().preemptionPolicy() != PreemptionPolicy.Never
                && judge.wouldFitGivenRoom(host)
                && host.usage().lowestPriority() < judge.spec().rank()
                && judge.fits(host.using(Usage.NONE));
    }

    /** @return the node where room is coming free, at once or when its victims have stopped */
    Optional<Host> makeRoom(Draft draft, Judge judge, List<Host> hosts) {
        List<Host> candidates = hosts.stream()
                .filter(host -> mayHelp(judge, host))
                .sorted(Comparator.comparingInt(host -> host.usage().lowestPriority()))
                .toList();
        BudgetLedger ledger = budgets.ledger(draft);
        for (List<Host> some : Chunks.of(candidates, NODES_COMPARED)) {
            draft.pods().fetchNodes(some.stream().map(Host::name).toList());
            Optional<Victims> best = some.stream()
                    .flatMap(host ->
                            Victims.on(host, draft.pods().onNode(host.name()), judge, ledger::protectedAmong).stream())
                    .min(Victims.LEAST_HARM_FIRST);
            if (best.isPresent()) {
                // The message does not name the preemptor: the victim's readers may not be allowed to know of it.
                String message = PodSpec.DEFAULT_SCHEDULER + ": preempting to accommodate a higher priority pod";
                departures.evict(
                        draft,
                        best.get().pods(),
                        victim -> Disruption.of(Disruption.Reason.PreemptionByScheduler, message, draft.now()));
                return best.map(Victims::host);
            }
        }
        return Optional.empty();
    }
}
