package dev.taintd.kubernetes.manifest;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.admission.Namespace;
import dev.taintd.admission.PriorityClass;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.kubernetes.translation.DeviceClass;
import dev.taintd.kubernetes.translation.Embedded;
import dev.taintd.kubernetes.translation.GeneratedNames;
import dev.taintd.kubernetes.translation.PodGroup;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.Slice;
import dev.taintd.kubernetes.translation.Slips;
import dev.taintd.kubernetes.translation.Translated;
import dev.taintd.kubernetes.translation.Translator;
import dev.taintd.kubernetes.yaml.Documents;
import dev.taintd.kubernetes.yaml.ObjectType;
import dev.taintd.kubernetes.yaml.SourceObject;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.owner.DaemonSet;
import dev.taintd.owner.Job;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import dev.taintd.store.draft.MemoryBudget;
import dev.taintd.taintrule.DeviceTaintRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a body into a {@link Manifest}. Each object is translated as it arrives, and its tree is let go. */
final class ManifestReader {

    private static final int MAX_FAULTS = 100;
    private static final int MAX_NAME_LENGTH = 253;

    /** The one describes such fields, and the other has a node affinity of its own. */
    private static final Set<String> MAKE_NO_PODS = Set.of("CustomResourceDefinition", "PersistentVolume");

    private final ObjectKind.Use call;
    private final Translator translator;
    private final MemoryBudget.Lease lease;
    private final Resolver resolver;
    private final ReplicaCounts replicas;
    private final Manifest manifest = new Manifest();
    private final List<Violation> faults = new ArrayList<>();
    private int position;

    private ManifestReader(ObjectKind.Use call, Translator translator, MemoryBudget.Lease lease) {
        this.call = call;
        this.translator = translator;
        this.lease = lease;
        this.resolver = new Resolver(call, manifest, lease);
        this.replicas = new ReplicaCounts(lease);
    }

    /** @throws ProblemException with the faults of all objects, up to a hundred */
    public static Manifest read(byte[] body, ObjectKind.Use call, Translator translator, MemoryBudget.Lease lease) {
        long reading = Documents.memoryNeeded(body.length);
        lease.take(reading);
        ManifestReader reader = new ManifestReader(call, translator, lease);
        try {
            Documents.read(body, reader::accept);
            lease.giveBack(reading);
            return reader.finish();
        } catch (ProblemException refused) {
            throw Hints.withNoBreakSpaces(refused, body);
        }
    }

    private void accept(SourceObject source) {
        try {
            if (source.type().kind().isEmpty()) {
                Hints.refuseWhatIsNoObject(source.json());
            }
            ObjectKind.requireSpelled(source.type());
            ObjectKind.of(source.type())
                    .filter(kind -> kind.isRead(call))
                    .ifPresentOrElse(kind -> translate(kind, source), () -> other(source));
        } catch (ProblemException refused) {
            if (refused.faults().isEmpty()) {
                throw refused;
            }
            String title = (shortened(source.type().kind()) + " " + name(source.json())).strip();
            refused.faults().forEach(fault -> faults.add(source.locate(fault, title.isEmpty() ? "unnamed" : title)));
            if (faults.size() >= MAX_FAULTS) {
                throw ProblemException.invalid(faults.subList(0, MAX_FAULTS));
            }
        }
    }

    private void translate(ObjectKind kind, SourceObject source) {
        Slips.refuse(source.json(), kind.name(), source.type().apiVersion());
        if (kind == ObjectKind.Job && hasEnded(source.json())) {
            manifest.skipped.add(skipped(source, "the job has ended, and runs no pod"));
            return;
        }
        int workloadsBefore = manifest.workloads.size();
        switch (kind) {
            case Node -> manifest.nodes.add(noted(entry(kind, source, translator::node)));
            case Namespace -> manifest.namespaces.add(noted(entry(kind, source, translator::namespace)));
            case RuntimeClass -> manifest.runtimeClasses.add(noted(entry(kind, source, translator::runtimeClass)));
            case PriorityClass -> manifest.priorityClasses.add(entry(kind, source, translator::priorityClass));
            case PodDisruptionBudget -> manifest.budgets.add(entry(kind, source, translator::budget));
            case DeviceTaintRule ->
                manifest.deviceTaintRules.add(noted(entry(kind, source, translator::deviceTaintRule)));
            case ResourceSlice -> manifest.slices.add(noted(entry(kind, source, translator::slice)));
            case DeviceClass -> resolver.addClass(unstored(entry(kind, source, translator::deviceClass)));
            case PodGroup -> resolver.addGroup(unstored(entry(kind, source, translator::podGroup)));
            case Other -> other(source);
            case ResourceClaim -> resolver.addClaim(unstored(entry(kind, source, translator::claim)));
            case ResourceClaimTemplate -> resolver.addClaim(unstored(entry(kind, source, translator::claimTemplate)));
            case Pod -> addPod(entry(kind, source, translator::pod));
            case DaemonSet -> manifest.workloads.add(entry(kind, source, translator::daemonSet));
            case Job -> manifest.workloads.add(entry(kind, source, translator::job));
            case CronJob -> manifest.workloads.add(entry(kind, source, translator::cronJob));
            case Deployment, ReplicaSet, StatefulSet ->
                manifest.workloads.add(entry(kind, source, translator::replicated));
            case ReplicationController ->
                manifest.workloads.add(entry(kind, source, translator::replicationController));
        }
        if (manifest.workloads.size() > workloadsBefore) {
            replicas.add(
                    source.json(),
                    namespaceOrDefault(source.json()),
                    Embedded.in(source.json()).templates(),
                    call == ObjectKind.Use.APPLIED);
        }
    }

    private <T> Entry<T> entry(ObjectKind kind, SourceObject source, Function<JsonNode, Translated<T>> translation) {
        return entry(kind, source, translation, null);
    }

    private <T> Entry<T> entry(
            ObjectKind kind,
            SourceObject source,
            Function<JsonNode, Translated<T>> translation,
            Entry.@Nullable Foreign foreign) {
        JsonNode json = named(source.json());
        Translated<T> translated = lease.keep(translation.apply(json));
        Ref ref = new Ref(kind.isNamespaced() ? namespaceOrDefault(json) : null, name(json));
        return new Entry<>(kind, ref, position++, source.origin(), translated.value(), translated.warnings(), foreign);
    }

    private void addPod(Entry<PodObject> entry) {
        PodObject pod = entry.value();
        manifest.holdsPods = true;
        boolean bound = pod.request().nodeName() != null;
        boolean ended = pod.state() == PodObject.State.ENDED;
        boolean terminating = pod.state() == PodObject.State.TERMINATING;
        if ((ended || terminating) && call == ObjectKind.Use.APPLIED) {
            manifest.leavingPods.add(entry);
        } else if (ended || (terminating && !bound)) {
            manifest.skipped.add(entry.skipped(pod.whySkipped()));
        } else {
            (bound ? manifest.boundPods : manifest.unboundPods).add(entry);
        }
    }

    private <T> Entry<T> noted(Entry<T> entry) {
        entry.warnings().forEach(warning -> manifest.notices.add(entry.notice(warning)));
        return entry;
    }

    private <T> Entry<T> unstored(Entry<T> entry) {
        manifest.skipped.add(
                entry.skipped("taintd does not store this kind: it serves the pods of this body that name it"));
        return entry;
    }

    /** A kind that this call does not read by name. */
    private void other(SourceObject source) {
        ObjectType type = source.type();
        JsonNode json = source.json();
        String qualified = type.group().isEmpty() ? type.kind() : type.kind() + "." + shortened(type.group());
        Embedded.Search found = MAKE_NO_PODS.contains(type.kind()) ? Embedded.Search.NONE : Embedded.in(json);
        replicas.add(json, namespaceOrDefault(json), found.templates(), false);
        if (found.templates().isEmpty()) {
            manifest.skipped.add(skipped(
                    source,
                    qualified + " is not a kind that taintd "
                            + (call == ObjectKind.Use.APPLIED ? "stores" : "evaluates")));
        } else if (call == ObjectKind.Use.APPLIED) {
            manifest.skipped.add(skipped(
                    source, "taintd does not store this kind; POST /v1/manifests/evaluations judges its pod template"));
        } else {
            found.templates().forEach(template -> addTemplate(source, template));
        }
        if (ObjectKind.of(type).isPresent()) {
            return;
        }
        // Kubernetes' core kinds state amounts for other ends, as a quota does.
        boolean custom = type.group().contains(".");
        Stream.concat(found.unseen().stream(), custom ? found.amounts().stream() : Stream.empty())
                .findFirst()
                .ifPresent(pointer -> notEvaluated(
                        source,
                        qualified + " seems to make or place pods in a way that taintd cannot see: "
                                + shortened(pointer) + " is not evaluated"));
    }

    /** In an unknown kind it may be no pod's template at all, such as a policy's pattern, so it fails alone. */
    private void addTemplate(SourceObject source, Embedded template) {
        try {
            manifest.workloads.add(entry(
                    ObjectKind.Other,
                    source,
                    object -> translator.embedded(object, template),
                    new Entry.Foreign(source.type().kind(), template)));
        } catch (ProblemException unreadable) {
            if (unreadable.faults().isEmpty()) {
                throw unreadable;
            }
            Violation fault = unreadable.faults().get(0);
            notEvaluated(
                    source,
                    "%s cannot be read as a pod template, and is not evaluated: %s %s"
                            .formatted(shortened(template.pointer()), shortened(fault.pointer()), fault.detail()));
        }
    }

    private void notEvaluated(SourceObject source, String detail) {
        manifest.notices.add(lease.keep(new Notice(
                source.type().kind(),
                namespace(source.json()),
                name(source.json()),
                Warning.Code.NotEvaluated,
                detail)));
    }

    private Skipped skipped(SourceObject source, String reason) {
        return lease.keep(new Skipped(source.type().kind(), namespace(source.json()), name(source.json()), reason));
    }

    private Manifest finish() {
        if (!faults.isEmpty()) {
            throw ProblemException.invalid(faults);
        }
        resolver.resolveAll();
        replicas.giveBudgets(manifest);
        // What is not evaluated has no bearing on a pod that already has its node.
        manifest.boundPods.forEach(pod -> pod.warnings().stream()
                .filter(warning -> warning.code() != Warning.Code.NotEvaluated)
                .forEach(warning -> manifest.notices.add(pod.notice(warning))));
        dropUnusableSlices();
        return manifest;
    }

    private void dropUnusableSlices() {
        Predicate<Slice> current =
                Slice.currentAmong(manifest.slices.stream().map(Entry::value).toList());
        List<Entry<Slice>> all = List.copyOf(manifest.slices);
        manifest.slices.clear();
        for (Entry<Slice> entry : all) {
            Slice slice = entry.value();
            if (slice.node() == null) {
                manifest.skipped.add(entry.skipped("it has no nodeName, and taintd knows only devices of one node"));
            } else if (!current.test(slice)) {
                manifest.skipped.add(entry.skipped("the body holds a later generation of its pool"));
            } else {
                manifest.slices.add(entry);
            }
        }
    }

    private static boolean hasEnded(JsonNode job) {
        return job.at("/status/conditions")
                .valueStream()
                .anyMatch(condition -> Set.of("Complete", "Failed")
                                .contains(condition.path("type").stringValue(""))
                        && Set.of("\"True\"", "true")
                                .contains(condition.path("status").toString()));
    }

    private String namespaceOrDefault(JsonNode object) {
        return requireNonNullElse(namespace(object), translator.defaultNamespace());
    }

    /** An object that leaves its name to the server is stored under a new one, and evaluated under the start of that. */
    private JsonNode named(JsonNode object) {
        JsonNode metadata = object.path("metadata");
        String prefix = metadata.path("generateName").stringValue("");
        if (prefix.isEmpty() || !metadata.path("name").stringValue("").isEmpty()) {
            return object;
        }
        ObjectNode named = (ObjectNode) object.deepCopy();
        named.withObjectProperty("metadata")
                .put(
                        "name",
                        call == ObjectKind.Use.APPLIED ? GeneratedNames.of(metadata) : prefix.replaceFirst("-$", ""));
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
