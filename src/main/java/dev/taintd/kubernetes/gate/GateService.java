package dev.taintd.kubernetes.gate;

import dev.taintd.access.Caller;
import dev.taintd.access.Guards;
import dev.taintd.evaluation.Evaluation;
import dev.taintd.evaluation.EvaluationService;
import dev.taintd.kubernetes.gate.GateReport.Failure;
import dev.taintd.kubernetes.gate.GateReport.JudgedWorkload;
import dev.taintd.kubernetes.manifest.Entry;
import dev.taintd.kubernetes.manifest.Manifest;
import dev.taintd.kubernetes.manifest.Notice;
import dev.taintd.model.Impact;
import dev.taintd.model.Plural;
import dev.taintd.model.Pod;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.store.draft.MemoryBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Evaluates a manifest's workloads, each on its own, and says whether the whole passes. */
@Service
class GateService {

    private static final int MAX_NODE_WARNINGS = 5;

    /** All that an evaluation rests on. A dump's pending pods are often equal, and are judged and kept once. */
    private record Question(
            @Nullable String namespace, PodSpec spec, int replicas, List<Pod> ownPods, List<Warning> warnings) {}

    private record Answer(Evaluation evaluation, int fitting) {}

    private final Stages stages;
    private final EvaluationService evaluations;

    GateService(Stages stages, EvaluationService evaluations) {
        this.stages = stages;
        this.evaluations = evaluations;
    }

    public GateReport judge(Manifest manifest, GateOptions options, Caller caller, MemoryBudget.Lease lease) {
        Stream.concat(manifest.unboundPods.stream(), manifest.workloads.stream())
                .forEach(entry -> caller.requireReader(entry.ref().namespace()));
        boolean onStoredFleet = manifest.nodes.isEmpty();
        if (onStoredFleet) {
            // The report would tell whether a stored pod has this name.
            manifest.boundPods.forEach(entry -> caller.requireReader(entry.ref().namespace()));
        }
        Stage stage = stages.set(manifest, options, caller);
        List<JudgedWorkload> workloads = workloads(manifest, stage, options.limit(), lease);
        List<Notice> notices = Stream.concat(manifest.notices.stream(), stage.notices().stream())
                .toList();
        Impact impact = stage.impact();

        List<Failure> failures = new ArrayList<>();
        if (onStoredFleet && !options.storedFleet()) {
            failures.add(new Failure(
                    Failure.Reason.NoNodes, "the body has no Node; add fleet=stored if the stored fleet is meant"));
        }
        if (workloads.isEmpty() && options.addTaints().isEmpty()) {
            failures.add(
                    new Failure(Failure.Reason.NothingToJudge, "the body has no workload, and there is no addTaint"));
        }
        workloads.stream()
                .filter(workload -> workload.fitting() < workload.replicas())
                .map(GateService::misfit)
                .forEach(failures::add);
        if (impact != null) {
            failures.addAll(exceededGuards(impact, options.guards()));
        }
        failures.addAll(forbiddenWarnings(workloads, notices, options));
        return new GateReport(
                failures.isEmpty(),
                failures,
                workloads,
                impact != null && onStoredFleet
                        ? impact.showingOnly(pod -> caller.readsPodsIn(pod.namespace()))
                        : impact,
                Stream.concat(manifest.skipped.stream(), stage.skipped().stream())
                        .toList(),
                notices);
    }

    private List<JudgedWorkload> workloads(Manifest manifest, Stage stage, int limit, MemoryBudget.Lease lease) {
        List<Warning> aboutNodes = manifest.nodes.stream()
                .flatMap(node -> node.warnings().stream()
                        .map(warning -> new Warning(warning.code(), node.title() + ": " + warning.detail())))
                .limit(MAX_NODE_WARNINGS)
                .toList();
        Map<Question, Answer> answers = new HashMap<>();
        List<JudgedWorkload> judged = new ArrayList<>();
        for (Entry<Candidate> entry : Candidate.allIn(manifest, stage.fleet())) {
            Candidate candidate = entry.value();
            Ref ref = entry.ref();
            Question question = new Question(
                    ref.namespace(),
                    candidate.spec(),
                    candidate.replicas(),
                    stage.ownPods().getOrDefault(entry.position(), List.of()),
                    Stream.concat(entry.warnings().stream(), aboutNodes.stream())
                            .toList());
            Answer answer = answers.computeIfAbsent(
                    question,
                    asked -> lease.keep(entry.blamedFor(() -> answer(asked, candidate.request(), stage, limit))));
            judged.add(new JudgedWorkload(
                    entry.kindName(),
                    ref.namespace(),
                    ref.name(),
                    entry.foreign() == null ? null : entry.foreign().template().pointer(),
                    candidate.replicas(),
                    answer.fitting(),
                    about(candidate, answer.evaluation())));
        }
        return judged;
    }

    private Answer answer(Question question, PodRequest pod, Stage stage, int limit) {
        List<Host> hosts = Fit.without(question.ownPods(), stage.fleet());
        Evaluation evaluation = evaluations.evaluate(
                stage.fleet(), stage.caller(), pod, hosts, stage.now(), limit, question.warnings());
        return new Answer(
                evaluation, new Fit(new Judge(evaluation.pod().spec(), stage.now())).count(hosts, question.replicas()));
    }

    /** An equal pod's evaluation, under this one's name. */
    private static Evaluation about(Candidate candidate, Evaluation shared) {
        return new Evaluation(
                new PodRequest(candidate.meta(), shared.pod().spec(), null, List.of()),
                shared.summary(),
                shared.total(),
                shared.schedulable(),
                shared.blockers(),
                shared.nodes(),
                shared.warnings());
    }

    private static List<Failure> exceededGuards(Impact impact, Guards guards) {
        List<Failure> failures = new ArrayList<>();
        if (guards.maxEvictions() != null && impact.evictions().size() > guards.maxEvictions()) {
            failures.add(new Failure(
                    Failure.Reason.TooManyEvictions,
                    "the taints would evict %s, and maxEvictions is %d"
                            .formatted(Plural.of(impact.evictions().size(), "pod"), guards.maxEvictions())));
        }
        if (guards.maxStranded() != null && impact.countStranded() > guards.maxStranded()) {
            failures.add(new Failure(
                    Failure.Reason.TooManyStranded,
                    "%d of the evicted pods would fit nowhere, and maxStranded is %d"
                            .formatted(impact.countStranded(), guards.maxStranded())));
        }
        return failures;
    }

    private static Failure misfit(JudgedWorkload workload) {
        return new Failure(
                Failure.Reason.DoesNotFit,
                "%s: %d of %d pods fit where they may stay. For one pod, %s"
                        .formatted(
                                workload.subject(),
                                workload.fitting(),
                                workload.replicas(),
                                workload.evaluation().summary()));
    }

    private static List<Failure> forbiddenWarnings(
            List<JudgedWorkload> workloads, List<Notice> notices, GateOptions options) {
        return Stream.concat(notices.stream(), workloads.stream().flatMap(JudgedWorkload::notices))
                .filter(notice -> options.failOn().contains(notice.code()))
                .map(notice -> new Failure(Failure.Reason.Warning, notice.toString()))
                .toList();
    }
}
