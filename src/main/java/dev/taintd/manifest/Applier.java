package dev.taintd.manifest;

import dev.taintd.budget.Budgets;
import dev.taintd.budget.DisruptionBudget;
import dev.taintd.manifest.translation.PodObject;
import dev.taintd.manifest.translation.Workload;
import dev.taintd.model.Pod;
import dev.taintd.model.Written;
import dev.taintd.pod.Pods;
import dev.taintd.problem.Problem;
import dev.taintd.store.Draft;
import dev.taintd.workload.DaemonSet;
import dev.taintd.workload.DaemonSets;
import dev.taintd.workload.Job;
import dev.taintd.workload.Jobs;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Applies a manifest through the services of the native API, in an order in which nothing lacks what it names. */
@Component
class Applier {

    private final FleetWriter fleetWriter;
    private final Budgets budgets;
    private final Pods pods;
    private final DaemonSets daemonSets;
    private final Jobs jobs;

    Applier(FleetWriter fleetWriter, Budgets budgets, Pods pods, DaemonSets daemonSets, Jobs jobs) {
        this.fleetWriter = fleetWriter;
        this.budgets = budgets;
        this.pods = pods;
        this.daemonSets = daemonSets;
        this.jobs = jobs;
    }

    ApplyReport apply(Draft draft, Manifest manifest) {
        Results results = new Results(draft);
        fleetWriter.writeNodesAndPolicies(draft, manifest, results);
        results.each(manifest.slices, slice -> fleetWriter.slice(draft, slice));
        results.each(manifest.budgets, budget -> budget(draft, budget));

        draft.pods()
                .fetchNames(Stream.concat(manifest.boundPods.stream(), manifest.unboundPods.stream())
                        .map(Entry::ref)
                        .toList());
        // The running pods take their room before any other is placed.
        results.each(manifest.boundPods, pod -> pod(draft, pod));
        results.each(manifest.unboundPods, pod -> pod(draft, pod));
        results.each(
                ofKind(ObjectKind.DaemonSet, manifest),
                workload -> daemonSets.put(draft, new DaemonSet(workload.meta(), workload.template())));
        results.each(ofKind(ObjectKind.Job, manifest), workload -> job(draft, workload));

        List<Notice> warnings = new ArrayList<>(manifest.notices);
        Stream.concat(manifest.unboundPods.stream(), manifest.workloads.stream())
                .forEach(entry -> entry.warnings().forEach(warning -> warnings.add(entry.notice(warning))));
        return new ApplyReport(List.copyOf(results.byPosition.values()), manifest.skipped, warnings);
    }

    private Written<Pod> pod(Draft draft, PodObject pod) {
        boolean written = pod.state() == PodObject.State.WRITTEN;
        return pods.apply(draft, written ? pod.request() : MissingClasses.dropped(draft.fleet(), pod.request()));
    }

    /** Kubernetes has no field to write expectedPods in, so one that was set through the native API stays. */
    private Written<DisruptionBudget> budget(Draft draft, DisruptionBudget wanted) {
        Integer expected = wanted.expectedPods() != null
                ? wanted.expectedPods()
                : budgets.find(draft.fleet(), wanted.ref())
                        .map(DisruptionBudget::expectedPods)
                        .orElse(null);
        return budgets.put(
                draft,
                new DisruptionBudget(
                        wanted.meta(), wanted.selector(), wanted.minAvailable(), wanted.maxUnavailable(), expected));
    }

    private Written<Job> job(Draft draft, Workload job) {
        if (job.replicas() > Job.MOST_PODS) {
            throw Problem.invalid("/parallelism", "may be at most " + Job.MOST_PODS);
        }
        return jobs.put(draft, new Job(job.meta(), job.template(), job.replicas(), job.suspend(), null, 0));
    }

    private static List<Entry<Workload>> ofKind(ObjectKind kind, Manifest manifest) {
        return manifest.workloads.stream().filter(entry -> entry.kind() == kind).toList();
    }

    private static final class Results implements FleetWriter.Writes {

        private final SortedMap<Integer, ApplyReport.Applied> byPosition = new TreeMap<>();
        private final Draft draft;

        Results(Draft draft) {
            this.draft = draft;
        }

        @Override
        public <T> void each(List<Entry<T>> entries, Function<T, Written<?>> write) {
            for (Entry<T> entry : entries) {
                draft.keepAlive();
                Written.Result result =
                        entry.blamedFor(() -> write.apply(entry.value())).result();
                byPosition.put(
                        entry.position(),
                        new ApplyReport.Applied(
                                entry.kind().name(),
                                entry.ref().namespace(),
                                entry.ref().name(),
                                result));
            }
        }
    }
}
