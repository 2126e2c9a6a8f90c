package dev.taintd.kubernetes.manifest;

import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.Slice;
import dev.taintd.kubernetes.translation.Translated;
import dev.taintd.kubernetes.translation.Translator;
import dev.taintd.kubernetes.yaml.Documents;
import dev.taintd.kubernetes.yaml.ObjectType;
import dev.taintd.kubernetes.yaml.SourceObject;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import dev.taintd.store.draft.MemoryBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a body into a {@link Manifest}. Each object is translated as it arrives, and its tree is let go. */
public final class ManifestReader {

    private static final int MAX_FAULTS = 100;
    private static final int MAX_NAME_LENGTH = 253;

    private final ObjectKind.Use call;
    private final Translator translator;
    private final MemoryBudget.Lease lease;
    private final Claims claims;
    private final Manifest manifest = new Manifest();
    private final List<Violation> faults = new ArrayList<>();
    private int position;

    private ManifestReader(ObjectKind.Use call, Translator translator, MemoryBudget.Lease lease) {
        this.call = call;
        this.translator = translator;
        this.lease = lease;
        this.claims = new Claims(call, lease);
    }

    /** @throws ProblemException with the faults of all objects, up to a hundred */
    public static Manifest read(byte[] body, ObjectKind.Use call, Translator translator, MemoryBudget.Lease lease) {
        long reading = Documents.memoryNeeded(body.length);
        lease.take(reading);
        ManifestReader reader = new ManifestReader(call, translator, lease);
        Documents.read(body, reader::accept);
        lease.giveBack(reading);
        return reader.finish();
    }

    private void accept(SourceObject source) {
        position++;
        try {
            ObjectKind.requireSpelled(source.type());
            ObjectKind.of(source.type())
                    .filter(kind -> kind.isRead(call))
                    .ifPresentOrElse(kind -> translate(kind, source), () -> skip(source));
        } catch (ProblemException refused) {
            if (refused.faults().isEmpty()) {
                throw refused;
            }
            if (call == ObjectKind.Use.EVALUATED
                    && ObjectKind.of(source.type()).equals(Optional.of(ObjectKind.PodDisruptionBudget))) {
                // Kubernetes takes some budgets that taintd does not, and no workload's verdict rests on one.
                manifest.skipped.add(new Skipped(
                        source.type().kind(), namespace(source.json()), name(source.json()), refused.detail()));
                return;
            }
            String title = (shortened(source.type().kind()) + " " + name(source.json())).strip();
            refused.faults().forEach(fault -> faults.add(source.locate(fault, title.isEmpty() ? "unnamed" : title)));
            if (faults.size() >= MAX_FAULTS) {
                throw ProblemException.invalid(faults.subList(0, MAX_FAULTS));
            }
        }
    }

    private void translate(ObjectKind kind, SourceObject source) {
        switch (kind) {
            case Node -> manifest.nodes.add(noted(entry(kind, source, translator::node)));
            case Namespace -> manifest.namespaces.add(noted(entry(kind, source, translator::namespace)));
            case RuntimeClass -> manifest.runtimeClasses.add(noted(entry(kind, source, translator::runtimeClass)));
            case PriorityClass -> manifest.priorityClasses.add(entry(kind, source, translator::priorityClass));
            case PodDisruptionBudget -> manifest.budgets.add(entry(kind, source, translator::budget));
            case DeviceTaintRule -> manifest.deviceTaintRules.add(entry(kind, source, translator::deviceTaintRule));
            case ResourceSlice -> manifest.slices.add(entry(kind, source, translator::slice));
            case ResourceClaim -> claims.add(unstored(entry(kind, source, translator::claim)));
            case ResourceClaimTemplate -> claims.add(unstored(entry(kind, source, translator::claimTemplate)));
            case Pod -> addPod(entry(kind, source, translator::pod));
            case DaemonSet -> manifest.workloads.add(entry(kind, source, translator::daemonSet));
            case Job -> manifest.workloads.add(entry(kind, source, translator::job));
            case CronJob -> manifest.workloads.add(entry(kind, source, translator::cronJob));
            case Deployment, ReplicaSet, StatefulSet ->
                manifest.workloads.add(entry(kind, source, translator::replicated));
            case ReplicationController ->
                manifest.workloads.add(entry(kind, source, translator::replicationController));
        }
    }

    private <T> Entry<T> entry(ObjectKind kind, SourceObject source, Function<JsonNode, Translated<T>> translation) {
        JsonNode json = call == ObjectKind.Use.EVALUATED ? named(source.json()) : source.json();
        Translated<T> translated = lease.keep(translation.apply(json));
        String written = namespace(json);
        String namespace = written == null ? translator.defaultNamespace() : written;
        Ref ref = new Ref(kind.isNamespaced() ? namespace : null, name(json));
        return new Entry<>(kind, ref, position, source.origin(), translated.value(), translated.warnings());
    }

    private void addPod(Entry<PodObject> entry) {
        PodObject pod = entry.value();
        boolean bound = pod.request().nodeName() != null;
        if (pod.state() == PodObject.State.ENDED) {
            manifest.skipped.add(entry.skipped("the pod has ended, and occupies nothing"));
        } else if (pod.state() == PodObject.State.TERMINATING && (call == ObjectKind.Use.APPLIED || !bound)) {
            manifest.skipped.add(entry.skipped("the pod is being deleted"));
        } else {
            (bound ? manifest.boundPods : manifest.unboundPods).add(entry);
        }
    }

    private <T> Entry<T> noted(Entry<T> entry) {
        entry.warnings().forEach(warning -> manifest.notices.add(entry.notice(warning)));
        return entry;
    }

    private <T> Entry<T> unstored(Entry<T> claim) {
        manifest.skipped.add(claim.skipped("taintd stores no claims: it serves the pods of this body that name it"));
        return claim;
    }

    private void skip(SourceObject source) {
        ObjectType type = source.type();
        String kind = type.kind();
        String qualified = type.group().isEmpty() ? kind : kind + "." + shortened(type.group());
        String reason;
        if (ObjectKind.of(type).isPresent()) {
            reason = "taintd does not store this kind; POST /v1/manifests/evaluations judges its pod template";
        } else if (holdsContainers(source.json().path("spec"))) {
            reason = qualified + " seems to make pods, but is not a workload kind that taintd knows";
            manifest.notices.add(lease.keep(new Notice(
                    kind, namespace(source.json()), name(source.json()), Warning.Code.NotEvaluated, reason)));
        } else {
            reason = qualified + " is not a kind that taintd "
                    + (call == ObjectKind.Use.APPLIED ? "stores" : "evaluates");
        }
        manifest.skipped.add(lease.keep(new Skipped(kind, namespace(source.json()), name(source.json()), reason)));
    }

    private Manifest finish() {
        if (!faults.isEmpty()) {
            throw ProblemException.invalid(faults);
        }
        manifest.boundPods.replaceAll(claims::givePod);
        manifest.unboundPods.replaceAll(claims::givePod);
        manifest.workloads.replaceAll(claims::giveWorkload);
        // What is not evaluated has no bearing on a pod that already has its node.
        manifest.boundPods.forEach(pod -> pod.warnings().stream()
                .filter(warning -> warning.code() != Warning.Code.NotEvaluated)
                .forEach(warning -> manifest.notices.add(pod.notice(warning))));
        dropUnusableSlices();
        return manifest;
    }

    private void dropUnusableSlices() {
        Function<Slice, List<String>> pool = slice -> List.of(slice.driver(), slice.pool());
        Map<List<String>, Long> newest = new HashMap<>();
        manifest.slices.forEach(
                entry -> newest.merge(pool.apply(entry.value()), entry.value().generation(), Math::max));
        List<Entry<Slice>> all = List.copyOf(manifest.slices);
        manifest.slices.clear();
        for (Entry<Slice> entry : all) {
            Slice slice = entry.value();
            if (slice.node() == null) {
                manifest.skipped.add(entry.skipped("it has no nodeName, and taintd knows only devices of one node"));
            } else if (slice.generation() < newest.getOrDefault(pool.apply(slice), 0L)) {
                manifest.skipped.add(entry.skipped("the body holds a later generation of its pool"));
            } else {
                manifest.slices.add(entry);
            }
        }
    }

    private static boolean holdsContainers(JsonNode spec) {
        return spec.findValues("containers").stream()
                .anyMatch(containers -> containers.path(0).has("image"));
    }

    /** An object that leaves its name to Kubernetes is evaluated under the start of that name. */
    private static JsonNode named(JsonNode object) {
        JsonNode metadata = object.path("metadata");
        String prefix = metadata.path("generateName").stringValue("");
        if (prefix.isEmpty() || metadata.hasNonNull("name")) {
            return object;
        }
        ObjectNode named = (ObjectNode) object.deepCopy();
        named.withObjectProperty("metadata")
                .put("name", prefix.endsWith("-") ? prefix.substring(0, prefix.length() - 1) : prefix);
        return named;
    }

    private static String name(JsonNode object) {
        return shortened(object.at("/metadata/name").asString(""));
    }

    private static @Nullable String namespace(JsonNode object) {
        String namespace = object.at("/metadata/namespace").stringValue("");
        return namespace.isEmpty() ? null : shortened(namespace);
    }

    /** For text that nothing has validated, on its way into an answer. */
    private static String shortened(String text) {
        return text.length() <= MAX_NAME_LENGTH ? text : Violation.quote(text);
    }
}
