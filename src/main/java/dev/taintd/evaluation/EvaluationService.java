package dev.taintd.evaluation;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Caller;
import dev.taintd.admission.Admission;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Warning;
import dev.taintd.placement.Placement;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.ResourceScoring;
import dev.taintd.rules.Survey;
import dev.taintd.rules.Verdict;
import dev.taintd.rules.Warnings;
import dev.taintd.store.Store;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.springframework.stereotype.Service;

@Service
public class EvaluationService {

    public static final int DEFAULT_LIMIT = 100;

    private static final int MAX_BLOCKERS = 100;
    private static final int MAX_VERDICTS = 20_000;

    private final Store store;
    private final Admission admission;
    private final ResourceScoring scoring;

    EvaluationService(Store store, Admission admission, Placement placement) {
        this.store = store;
        this.admission = admission;
        this.scoring = placement.scoring();
    }

    Evaluation evaluate(Caller caller, EvaluationRequest request) {
        caller.requireReader(request.namespace());
        Store.View view = store.view();
        return evaluate(
                view.fleet(),
                caller,
                request.pod(),
                request.hosts(view.fleet(), view.now()),
                view.now(),
                request.limit(),
                List.of());
    }

    /**
     * Admits a pod as if it were submitted, and judges it on these nodes.
     *
     * @param catalog where admission finds namespaces and classes
     * @param known what the caller has already found to warn of
     */
    public Evaluation evaluate(
            Fleet catalog,
            Caller caller,
            PodRequest pod,
            List<Host> hosts,
            Instant now,
            int limit,
            List<Warning> known) {
        PodSpec spec =
                admission.admit(catalog, caller, requireNonNull(pod.meta().namespace()), pod.spec());
        Survey survey = new Survey(new Judge(spec, now), hosts);
        List<Survey.BlockedNodes> blockers = survey.blockers(MAX_BLOCKERS);
        List<Verdict> verdicts = survey.verdicts(scoring, Math.max(1, Math.min(limit, MAX_VERDICTS)));

        Set<Warning> warnings = new LinkedHashSet<>(known);
        warnings.addAll(Warnings.about(spec.tolerations()));
        warnings.addAll(Warnings.nearMisses(
                spec.ownTolerations(),
                blockers.stream()
                        .map(blocked -> blocked.blocker().untolerated())
                        .filter(Objects::nonNull)
                        .toList()));
        verdicts.stream()
                .filter(verdict -> verdict.schedulable() && verdict.evictAfterSeconds() != null)
                .findFirst()
                .ifPresent(verdict -> warnings.add(
                        Warnings.evictedAfterPlacement(verdict.name(), requireNonNull(verdict.evictAfterSeconds()))));
        return new Evaluation(
                new PodRequest(pod.meta(), spec, null, List.of()),
                survey.summary(),
                survey.total(),
                survey.schedulable(),
                blockers,
                verdicts.stream().limit(limit).toList(),
                List.copyOf(warnings));
    }
}
