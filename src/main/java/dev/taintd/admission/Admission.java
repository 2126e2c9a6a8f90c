package dev.taintd.admission;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.json.Json;
import dev.taintd.model.AddedToleration;
import dev.taintd.model.Effect;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PreemptionPolicy;
import dev.taintd.model.Quantity;
import dev.taintd.model.Ref;
import dev.taintd.model.Toleration;
import dev.taintd.model.WellKnown;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import dev.taintd.rules.ResourceScoring;
import dev.taintd.store.fleet.Fleet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The ordered steps that every pod's spec goes through, whether it is submitted, evaluated or made by a controller. */
@Service
public class Admission {

    private static final List<String> LIVENESS_KEYS = List.of(WellKnown.NOT_READY, WellKnown.UNREACHABLE);
    private static final List<String> KEYS_FOR_DAEMONS = List.of(
            WellKnown.DISK_PRESSURE, WellKnown.MEMORY_PRESSURE, WellKnown.PID_PRESSURE, WellKnown.UNSCHEDULABLE);

    private final AdmissionSettings settings;

    public Admission(AdmissionSettings settings) {
        this.settings = settings;
    }

    /** A daemon set's template with the tolerations that keep an agent on a troubled node. Admission comes afterwards. */
    public static PodSpec forDaemon(PodSpec template) {
        TolerationList tolerations = TolerationList.of(template);
        LIVENESS_KEYS.forEach(
                key -> tolerations.put(Toleration.exists(key, Effect.NoExecute), AddedToleration.Step.DaemonSet));
        KEYS_FOR_DAEMONS.forEach(
                key -> tolerations.put(Toleration.exists(key, Effect.NoSchedule), AddedToleration.Step.DaemonSet));
        if (template.hostNetwork()) {
            tolerations.put(
                    Toleration.exists(WellKnown.NETWORK_UNAVAILABLE, Effect.NoSchedule),
                    AddedToleration.Step.DaemonSet);
        }
        return template.with(spec -> {
            tolerations.writeTo(spec);
            spec.daemon = true;
        });
    }

    public PodSpec admit(Fleet fleet, Caller caller, String namespace, PodSpec submitted) {
        Optional<Namespace> policy = fleet.find(Namespace.KIND, Ref.of(namespace));
        TolerationList tolerations = TolerationList.of(submitted);
        PodSpec admitted = submitted.with(spec -> {
            addDefaultSeconds(tolerations);
            addNamespaceDefaults(
                    tolerations, policy.map(Namespace::defaultTolerations).orElse(List.of()), submitted);
            addForExtendedResources(tolerations, submitted);
            applyRuntimeClass(fleet, spec, tolerations);
            settlePriority(fleet, spec);
            tolerations.writeTo(spec);
        });
        policy.ifPresent(allowing -> requireAllowed(allowing, admitted, List.of()));
        requirePriority(policy.map(Namespace::maxPriority).orElse(null), caller, namespace, admitted);
        return admitted;
    }

    /** @param exempt those that the pod had before */
    static void requireAllowed(Namespace namespace, PodSpec spec, List<Toleration> exempt) {
        List<Violation> violations = spec.tolerations().stream()
                .filter(toleration -> !exempt.contains(toleration) && !namespace.allows(toleration))
                .map(toleration -> new Violation(
                        "/tolerations",
                        "namespace %s does not allow the toleration %s%s; it allows %s"
                                .formatted(
                                        namespace.name(),
                                        toleration,
                                        origin(spec, toleration),
                                        namespace.allowedTolerations())))
                .toList();
        if (!violations.isEmpty()) {
            throw ProblemException.invalid(violations);
        }
    }

    private static String origin(PodSpec spec, Toleration toleration) {
        return spec.addedTolerations().stream()
                .filter(added -> spec.tolerations().get(added.index()).equals(toleration))
                .map(added -> ", which taintd itself added (" + added.by() + ")")
                .findFirst()
                .orElse("");
    }

    private static void requirePriority(@Nullable Integer maxPriority, Caller caller, String namespace, PodSpec spec) {
        int limit = requireNonNullElse(
                maxPriority, caller.namespaces().isEmpty() ? Integer.MAX_VALUE : PriorityClass.MAX_USER_VALUE);
        if (spec.rank() > limit) {
            throw ProblemException.invalid(
                    spec.priorityClassName() == null ? "/priority" : "/priorityClassName",
                    "the priority %d is above %d, %s"
                            .formatted(
                                    spec.rank(),
                                    limit,
                                    maxPriority == null
                                            ? "the highest for a caller who is limited to some namespaces"
                                            : "the maxPriority of namespace " + namespace));
        }
    }

    private void addDefaultSeconds(TolerationList tolerations) {
        for (String key : LIVENESS_KEYS) {
            if (!tolerations.mentions(key, Effect.NoExecute)) {
                Toleration brief =
                        Toleration.exists(key, Effect.NoExecute).withSeconds(settings.defaultTolerationSeconds());
                tolerations.append(brief, AddedToleration.Step.DefaultTolerationSeconds);
            }
        }
    }

    private void addNamespaceDefaults(TolerationList tolerations, List<Toleration> defaults, PodSpec spec) {
        defaults.forEach(toleration -> tolerations.append(toleration, AddedToleration.Step.NamespaceDefault));
        boolean enduresPressure = settings.memoryPressureToleration() && !isBestEffort(spec);
        if (enduresPressure) {
            tolerations.append(
                    Toleration.exists(WellKnown.MEMORY_PRESSURE, Effect.NoSchedule),
                    AddedToleration.Step.MemoryPressure);
        }
        if (enduresPressure || !defaults.isEmpty()) {
            tolerations.merge();
        }
    }

    private void addForExtendedResources(TolerationList tolerations, PodSpec spec) {
        if (settings.extendedResourceTolerations()) {
            spec.requests().keySet().stream()
                    .filter(ResourceScoring::isExtended)
                    .sorted()
                    .forEach(resource -> tolerations.put(
                            Toleration.exists(resource, Effect.NoSchedule), AddedToleration.Step.ExtendedResource));
        }
    }

    private static void applyRuntimeClass(Fleet fleet, PodSpec.Builder spec, TolerationList tolerations) {
        String name = spec.runtimeClassName;
        if (name == null) {
            return;
        }
        RuntimeClass runtime = fleet.find(RuntimeClass.KIND, Ref.of(name))
                .orElseThrow(() -> ProblemException.invalid(
                        "/runtimeClassName", "RuntimeClass " + Violation.quote(name) + " does not exist"));
        Map<String, String> selector = new TreeMap<>(spec.nodeSelector);
        runtime.nodeSelector().forEach((key, value) -> {
            String own = selector.put(key, value);
            if (own != null && !own.equals(value)) {
                throw ProblemException.invalid(
                        Json.pointer("/nodeSelector", key),
                        "is %s, but RuntimeClass %s selects %s"
                                .formatted(Violation.quote(own), name, Violation.quote(value)));
            }
        });
        spec.nodeSelector = Collections.unmodifiableMap(selector);
        spec.overhead = runtime.overhead();
        if (!runtime.tolerations().isEmpty() || !runtime.nodeSelector().isEmpty()) {
            runtime.tolerations()
                    .forEach(toleration -> tolerations.append(toleration, AddedToleration.Step.RuntimeClass));
            tolerations.merge();
        }
    }

    private static void settlePriority(Fleet fleet, PodSpec.Builder spec) {
        PriorityClass named = priorityClass(fleet, spec);
        if (named == null) {
            spec.priority = requireNonNullElse(spec.priority, 0);
            return;
        }
        if (spec.priority != null && spec.priority != named.value()) {
            throw ProblemException.invalid(
                    "/priority",
                    "is %d, but PriorityClass %s gives %d".formatted(spec.priority, named.name(), named.value()));
        }
        spec.priorityClassName = named.name();
        spec.priority = named.value();
        spec.preemptionPolicy = named.preemptionPolicy() == PreemptionPolicy.Never
                ? PreemptionPolicy.Never
                : requireNonNullElse(spec.preemptionPolicy, named.preemptionPolicy());
    }

    private static @Nullable PriorityClass priorityClass(Fleet fleet, PodSpec.Builder spec) {
        String name = spec.priorityClassName;
        if (name != null) {
            return PriorityClass.find(fleet, name)
                    .orElseThrow(() -> ProblemException.invalid(
                            "/priorityClassName", "PriorityClass " + Violation.quote(name) + " does not exist"));
        }
        return spec.priority != null
                ? null
                : fleet.all(PriorityClass.KIND).stream()
                        .filter(PriorityClass::globalDefault)
                        .min(Comparator.comparingInt(PriorityClass::value))
                        .orElse(null);
    }

    private static boolean isBestEffort(PodSpec spec) {
        Map<String, Long> amounts = spec.amounts();
        return amounts.getOrDefault(Quantity.CPU, 0L) == 0 && amounts.getOrDefault(Quantity.MEMORY, 0L) == 0;
    }
}
