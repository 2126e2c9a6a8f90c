package dev.taintd.kubernetes.gate;

import dev.taintd.admission.Admission;
import dev.taintd.kubernetes.manifest.Entry;
import dev.taintd.kubernetes.manifest.Manifest;
import dev.taintd.kubernetes.manifest.MissingClasses;
import dev.taintd.kubernetes.manifest.ObjectKind;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.Workload;
import dev.taintd.model.Meta;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodTemplate;
import dev.taintd.model.Warning;
import dev.taintd.store.fleet.Fleet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The pod that stands for an unbound Pod or a workload, and how many of it must fit. */
record Candidate(Meta meta, PodSpec spec, int replicas) {

    /** In the order of the body. */
    static List<Entry<Candidate>> allIn(Manifest manifest, Fleet catalog) {
        return Stream.concat(
                        manifest.unboundPods.stream().map(pod -> ofPod(pod, catalog)),
                        manifest.workloads.stream().map(Candidate::ofWorkload))
                .map(entry -> withoutMissingPriorityClass(entry, catalog))
                .sorted(Comparator.comparingInt(Entry::position))
                .toList();
    }

    PodRequest request() {
        return new PodRequest(meta, spec, null, List.of());
    }

    private static Entry<Candidate> ofPod(Entry<PodObject> entry, Fleet catalog) {
        PodObject pod = entry.value();
        PodRequest request =
                pod.state() == PodObject.State.WRITTEN ? pod.request() : MissingClasses.dropped(catalog, pod.request());
        return entry.with(new Candidate(request.meta(), request.spec(), 1), entry.warnings());
    }

    private static Entry<Candidate> ofWorkload(Entry<Workload> entry) {
        PodTemplate template = entry.value().template();
        PodSpec spec = entry.kind() == ObjectKind.DaemonSet ? Admission.forDaemon(template.spec()) : template.spec();
        Meta meta = Meta.of(entry.ref(), template.labels(), template.annotations());
        return entry.with(new Candidate(meta, spec, entry.value().replicas()), entry.warnings());
    }

    /** No verdict rests on priority, so a chart may name a class that only its cluster has. A runtime class is needed. */
    private static Entry<Candidate> withoutMissingPriorityClass(Entry<Candidate> entry, Fleet catalog) {
        Candidate candidate = entry.value();
        if (!MissingClasses.lacksPriorityClass(catalog, candidate.spec)) {
            return entry;
        }
        List<Warning> warnings = new ArrayList<>(entry.warnings());
        warnings.add(new Warning(
                Warning.Code.NotEvaluated,
                "the PriorityClass " + candidate.spec.priorityClassName() + " is neither in the body nor stored"));
        PodSpec spec = candidate.spec.with(known -> known.priorityClassName = null);
        return entry.with(new Candidate(candidate.meta, spec, candidate.replicas), warnings);
    }
}
