package dev.taintd.placement;

import dev.taintd.budget.BudgetLedger;
import dev.taintd.budget.BudgetService;
import dev.taintd.eviction.Departures;
import dev.taintd.model.Disruption;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PreemptionPolicy;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Victims;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.jdbc.Chunks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Service;

/** Makes room for a pod that fits nowhere, at the cost of less important ones. */
@Service
class Preemption {

    /** Like Kubernetes, it compares a bounded number of nodes: those with the least important pods. */
    private static final int NODES_COMPARED = 100;

    private static final int NODES_PER_QUERY = 10;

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
        return leastHarm(draft, budgets.ledger(draft), preemptor, judge, hosts, pod -> true, NODES_COMPARED)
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

    /** @param movable the pods that it may count on to leave */
    Optional<Victims> leastHarm(
            Draft draft,
            BudgetLedger ledger,
            Pod preemptor,
            Judge judge,
            List<Host> hosts,
            Predicate<Pod> movable,
            int compared) {
        List<Host> candidates = hosts.stream()
                .filter(host -> mayHelp(judge, host))
                .sorted(Comparator.comparing((Host host) ->
                                !host.name().equals(preemptor.status().nominatedNodeName()))
                        .thenComparingInt(host -> host.usage().lowestPriority()))
                .limit(compared)
                .toList();
        List<Victims> options = new ArrayList<>();
        for (List<Host> some : Chunks.of(candidates, NODES_PER_QUERY)) {
            draft.pods().fetchNodes(some.stream().map(Host::name).toList());
            some.forEach(host -> Victims.on(
                            host,
                            draft.pods().onNode(host.name()).stream()
                                    .filter(movable)
                                    .toList(),
                            judge,
                            ledger::protectedAmong)
                    .ifPresent(options::add));
            if (draft.isLarge()
                    || options.stream().anyMatch(victims -> victims.pods().isEmpty())) {
                break;
            }
        }
        return options.stream().min(Victims.LEAST_HARM_FIRST);
    }
}
