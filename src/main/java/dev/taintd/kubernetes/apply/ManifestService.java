package dev.taintd.kubernetes.apply;

import dev.taintd.access.Call;
import dev.taintd.impact.GuardedWrites;
import dev.taintd.kubernetes.manifest.Entry;
import dev.taintd.kubernetes.manifest.FleetWriter;
import dev.taintd.kubernetes.manifest.Manifest;
import dev.taintd.kubernetes.manifest.MissingClasses;
import dev.taintd.kubernetes.manifest.Notice;
import dev.taintd.kubernetes.manifest.ObjectKind;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.Workload;
import dev.taintd.model.Pod;
import dev.taintd.model.Written;
import dev.taintd.owner.DaemonSet;
import dev.taintd.owner.Job;
import dev.taintd.pod.PodService;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.Draft;
import dev.taintd.workload.DaemonSetService;
import dev.taintd.workload.JobService;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Applies a manifest through the services of the native API, in an order in which nothing lacks what it names. */
@Service
class ManifestService {

    private final GuardedWrites writes;
    private final FleetWriter fleetWriter;

    private final PodService pods;
    private final DaemonSetService daemonSets;
    private final JobService jobs;

    ManifestService(
            GuardedWrites writes,
            FleetWriter fleetWriter,
            PodService pods,
            DaemonSetService daemonSets,
            JobService jobs) {
        this.writes = writes;
        this.fleetWriter = fleetWriter;

        this.pods = pods;
        this.daemonSets = daemonSets;
        this.jobs = jobs;
    }

    ApplyReport apply(Call call, Manifest manifest) {
        GuardedWrites.Outcome<ApplyReport> outcome = writes.run(call, draft -> apply(draft, manifest));
        ApplyReport report = outcome.result();
        return new ApplyReport(report.applied(), report.skipped(), report.warnings(), outcome.impactIfAny());
    }

    private ApplyReport apply(Draft draft, Manifest manifest) {
        Results results = new Results(draft);
        // First, because a preview of the nodes' changes would read only the outlines of their pods.
        draft.pods()
                .fetchNames(Stream.concat(manifest.boundPods.stream(), manifest.unboundPods.stream())
                        .map(Entry::ref)
                        .toList());
        fleetWriter.writeNodesAndPolicies(draft, manifest, results);
        results.each(manifest.slices, slice -> fleetWriter.slice(draft, slice));
        results.each(manifest.budgets, budget -> fleetWriter.budget(draft, budget));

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
        return new ApplyReport(List.copyOf(results.byPosition.values()), manifest.skipped, warnings, null);
    }

    private Written<Pod> pod(Draft draft, PodObject pod) {
        boolean written = pod.state() == PodObject.State.WRITTEN;
        return pods.apply(draft, written ? pod.request() : MissingClasses.dropped(draft.fleet(), pod.request()));
    }

    private Written<Job> job(Draft draft, Workload job) {
        if (job.replicas() > Job.MAX_PODS) {
            throw ProblemException.invalid("/parallelism", "may be at most " + Job.MAX_PODS);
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
