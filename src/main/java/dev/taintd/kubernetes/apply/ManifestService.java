package dev.taintd.kubernetes.apply;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Call;
import dev.taintd.backlog.PodSync;
import dev.taintd.impact.GuardedWrites;
import dev.taintd.kubernetes.manifest.Entry;
import dev.taintd.kubernetes.manifest.FleetWriter;
import dev.taintd.kubernetes.manifest.LastApplied;
import dev.taintd.kubernetes.manifest.Manifest;
import dev.taintd.kubernetes.manifest.ObjectKind;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.Slice;
import dev.taintd.kubernetes.translation.Workload;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Warning;
import dev.taintd.model.WithImpact;
import dev.taintd.model.Written;
import dev.taintd.owner.DaemonSet;
import dev.taintd.owner.Job;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.Draft;
import dev.taintd.workload.DaemonSetService;
import dev.taintd.workload.JobService;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Applies a manifest through the services of the native API, in an order in which nothing lacks what it names. */
@Service
class ManifestService {

    private final GuardedWrites writes;
    private final PodSync podSync;
    private final FleetWriter fleetWriter;

    private final PodImports pods;
    private final Pruner pruner;
    private final DaemonSetService daemonSets;
    private final JobService jobs;

    ManifestService(
            GuardedWrites writes,
            PodSync podSync,
            FleetWriter fleetWriter,
            PodImports pods,
            Pruner pruner,
            DaemonSetService daemonSets,
            JobService jobs) {
        this.writes = writes;
        this.podSync = podSync;
        this.fleetWriter = fleetWriter;

        this.pods = pods;
        this.pruner = pruner;
        this.daemonSets = daemonSets;
        this.jobs = jobs;
    }

    ApplyReport apply(Call call, Manifest manifest, boolean prune) {
        if (prune && manifest.nodes.isEmpty() && !manifest.holdsPods) {
            throw ProblemException.invalid(
                    "", "prune=true needs a Node or a Pod in the body; did the command that made it fail?");
        }
        WithImpact<ApplyReport> outcome = writes.run(
                call,
                threatened(manifest),
                draft -> podSync.runUnsplit(
                        draft,
                        (long) manifest.nodes.size() + manifest.boundPods.size() + manifest.unboundPods.size(),
                        () -> apply(draft, manifest, prune)));
        ApplyReport report = outcome.result();
        return new ApplyReport(report.applied(), report.skipped(), report.warnings(), outcome.impactIfAny());
    }

    private ApplyReport apply(Draft draft, Manifest manifest, boolean prune) {
        Results results = new Results(draft, manifest);

        draft.pods()
                .fetchNames(Stream.of(manifest.boundPods, manifest.unboundPods, manifest.leavingPods)
                        .flatMap(List::stream)
                        .map(Entry::ref)
                        .toList());
        List<Pod> imported = prune ? pruner.importedPods(draft, manifest) : List.of();
        fleetWriter.writeNodesAndPolicies(draft, manifest, prune, results);
        if (prune) {
            pruner.prune(draft, manifest, imported, results);
        }
        for (Entry<Slice> slice : manifest.slices) {
            if (prune
                    && draft.fleet().host(requireNonNull(slice.value().node())).isEmpty()) {
                results.skipped.add(slice.skipped("its node is not registered"));
            } else {
                results.one(
                        slice,
                        () -> fleetWriter.slice(draft, slice.value(), prune).result());
            }
        }
        results.warnings.addAll(fleetWriter.writeBudgets(draft, manifest, prune, results));

        // The running pods take their room before any other is placed.
        Stream.of(manifest.boundPods, manifest.leavingPods, manifest.unboundPods)
                .flatMap(List::stream)
                .forEach(pod -> pod(draft, pod, prune, results));
        results.each(
                ofKind(ObjectKind.DaemonSet, manifest),
                workload -> daemonSets.put(
                        draft,
                        LastApplied.kept(draft, DaemonSet.KIND, new DaemonSet(workload.meta(), workload.template()))));
        results.each(ofKind(ObjectKind.Job, manifest), workload -> job(draft, workload));

        Stream.concat(manifest.unboundPods.stream(), manifest.workloads.stream())
                .forEach(entry -> entry.warnings().forEach(warning -> results.warnings.add(entry.notice(warning))));
        return results.report();
    }

    private void pod(Draft draft, Entry<PodObject> entry, boolean prune, Results results) {
        PodObject pod = entry.value();
        Consumer<Warning> warnings = warning -> results.warnings.add(entry.notice(warning));
        if (!PodImports.occupiesItsName(pod) || (!prune && pod.state() == PodObject.State.TERMINATING)) {
            results.skipped.add(entry.skipped(pod.whySkipped()));
        } else if (prune) {
            PodImports.obstacleTo(draft, pod)
                    .ifPresentOrElse(
                            obstacle -> results.skipped.add(entry.skipped(obstacle)),
                            () -> results.one(entry, () -> pods.mirror(draft, pod, warnings)));
        } else {
            results.one(entry, () -> pods.apply(draft, pod, warnings));
        }
    }

    /** Tells the nodes that the manifest gives a NoExecute taint which they lack. */
    private static Predicate<Node> threatened(Manifest manifest) {
        Map<String, List<HoldRequest>> wanted = new HashMap<>();
        manifest.nodes.forEach(
                entry -> wanted.put(entry.value().meta().name(), entry.value().taints()));
        return node -> wanted.getOrDefault(node.name(), List.of()).stream()
                .map(HoldRequest::taint)
                .anyMatch(taint -> taint.effect() == Effect.NoExecute
                        && HeldTaint.find(node.taints(), taint).isEmpty());
    }

    private Written<Job> job(Draft draft, Workload job) {
        if (job.replicas() > Job.MAX_PODS) {
            throw ProblemException.invalid("/parallelism", "may be at most " + Job.MAX_PODS);
        }
        Job.RestartPolicy kept = jobs.find(draft.fleet(), job.meta().ref())
                .map(Job::restartPolicy)
                .orElse(Job.RestartPolicy.Never);
        return jobs.put(draft, new Job(job.meta(), job.template(), job.replicas(), job.suspend(), kept));
    }

    private static List<Entry<Workload>> ofKind(ObjectKind kind, Manifest manifest) {
        return manifest.workloads.stream().filter(entry -> entry.kind() == kind).toList();
    }
}
