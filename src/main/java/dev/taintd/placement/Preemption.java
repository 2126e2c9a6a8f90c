package dev.taintd.placement;

import dev.taintd.budget.BudgetService;
import dev.taintd.eviction.Departures;
import dev.taintd.model.Disruption;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PreemptionPolicy;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.store.draft.Draft;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Makes room for a pod that fits nowhere, at the cost of less important ones. */
@Service
class Preemption {

    /** Like Kubernetes, it compares a bounded number of nodes: those with the least important pods. */
    private static final int NODES_COMPARED = 100;

    static final int MAX_EXAMINED_IN_TURN = 500;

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
                && judge.fits(host.using(host.usage().from(judge.spec().rank())));
    }

    /** @return the node where room is coming free, at once or when its victims have stopped */
    Optional<Host> makeRoom(Draft draft, Pod preemptor, Judge judge, List<Host> hosts) {
        return new VictimSearch(draft, budgets.ledger(draft), NODES_COMPARED, MAX_EXAMINED_IN_TURN)
                .leastHarm(preemptor, judge, hosts, pod -> true)
                .flatMap(victims -> {
                    evict(draft, preemptor, victims.pods());
                    return draft.fleet().host(victims.host().name());
                });
    }

    void evict(Draft draft, Pod preemptor, List<Pod> victims) {
        String message = PodSpec.DEFAULT_SCHEDULER + ": preempting to accommodate a higher priority pod";
        departures.evict(
                draft,
                victims,
                victim -> Disruption.of(Disruption.Reason.PreemptionByScheduler, message, draft.now())
                        .causedBy(preemptor.ref()));
    }
}
