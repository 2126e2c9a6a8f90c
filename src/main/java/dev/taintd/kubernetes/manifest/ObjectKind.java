package dev.taintd.kubernetes.manifest;

import dev.taintd.admission.Namespace;
import dev.taintd.admission.PriorityClass;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.kubernetes.translation.DeviceClass;
import dev.taintd.kubernetes.yaml.ObjectType;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.owner.DaemonSet;
import dev.taintd.owner.Job;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import dev.taintd.taintrule.DeviceTaintRule;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Kubernetes kinds that bear on placement, in any version of their API groups. */
public enum ObjectKind {
    Node(Use.BOTH),
    Pod(Use.BOTH),
    Namespace(Use.BOTH),
    RuntimeClass(Use.BOTH, "node.k8s.io"),
    PriorityClass(Use.BOTH, "scheduling.k8s.io"),
    PodDisruptionBudget(Use.BOTH),
    DaemonSet(Use.BOTH),
    Job(Use.BOTH),
    CronJob(Use.EVALUATED),
    Deployment(Use.EVALUATED),
    ReplicaSet(Use.EVALUATED),
    StatefulSet(Use.EVALUATED),
    ReplicationController(Use.EVALUATED),
    ResourceSlice(Use.BOTH, "resource.k8s.io"),
    DeviceTaintRule(Use.BOTH, "resource.k8s.io"),
    ResourceClaim(Use.BOTH, "resource.k8s.io"),
    ResourceClaimTemplate(Use.BOTH, "resource.k8s.io"),
    DeviceClass(Use.BOTH, "resource.k8s.io"),
    PodGroup(Use.BOTH, "scheduling.k8s.io"),
    /** Any other kind that holds pod templates. */
    Other(Use.EVALUATED, "");

    /** Which of the two calls reads it. */
    public enum Use {
        APPLIED,
        EVALUATED,
        BOTH
    }

    private static final Pattern KIND = Pattern.compile("[A-Za-z][A-Za-z0-9-]{0,62}");

    private final Use use;

    private final String group;

    /** For a kind of the core group, or of one whose name has no domain, such as apps. */
    ObjectKind(Use use) {
        this(use, "");
    }

    ObjectKind(Use use, String group) {
        this.use = use;
        this.group = group;
    }

    static Optional<ObjectKind> of(ObjectType type) {
        return Arrays.stream(values())
                .filter(kind -> kind != Other && kind.name().equals(type.kind()))
                .filter(kind -> kind.isIn(type.group()))
                .findFirst();
    }

    /** Refuses a kind that cannot be what its author meant: skipping it would let a gate pass without it. */
    static void requireSpelled(ObjectType type) {
        String written = type.kind();
        if (!KIND.matcher(written).matches()) {
            throw ProblemException.invalid(
                    "/kind",
                    written.isEmpty()
                            ? "is required, as a string such as Node or Pod"
                            : Violation.quote(written) + " is not a kind, such as Node or Pod");
        }
        Stream.concat(
                        Arrays.stream(values())
                                .filter(kind -> kind.isIn(type.group()))
                                .map(Enum::name),
                        Stream.of(""))
                .flatMap(name -> Stream.of(name, name + "List"))
                .filter(name -> name.equalsIgnoreCase(written) && !name.equals(written))
                .findFirst()
                .ifPresent(meant -> {
                    throw ProblemException.invalid("/kind", Violation.quote(written) + " must be spelled " + meant);
                });
    }

    /** Other projects have a Node or a Job of their own, and their groups always have a domain. */
    private boolean isIn(String written) {
        return group.equals(written) || !written.contains(".");
    }

    boolean isNamespaced() {
        return switch (this) {
            case Node, Namespace, RuntimeClass, PriorityClass, ResourceSlice, DeviceTaintRule, DeviceClass -> false;
            default -> true;
        };
    }

    /** Where a field of the native shape, which is what the services' refusals point at, stands in this kind. */
    String fieldOf(String pointer) {
        return switch (this) {
            case Pod -> "/spec" + inPodSpec(pointer);
            case DaemonSet, Job, Deployment, ReplicaSet, StatefulSet, ReplicationController -> inWorkload(pointer);
            case CronJob -> "/spec/jobTemplate" + inWorkload(pointer);
            case PriorityClass -> pointer.equals("/name") ? "/metadata/name" : pointer;
            default -> "/spec" + pointer;
        };
    }

    private static String inWorkload(String pointer) {
        if (pointer.equals("/template") || pointer.equals("/parallelism")) {
            return "/spec" + pointer;
        }
        return "/spec/template/spec" + inPodSpec(pointer.replaceFirst("^/template", ""));
    }

    static String inPodSpec(String pointer) {
        return pointer.replaceFirst("^/nodeAffinity", "/affinity/nodeAffinity")
                .replaceFirst("^/requests", "/containers")
                .replaceFirst("^/deviceClaims", "/resourceClaims")
                .replaceFirst("^/devices.*", "/resourceClaims");
    }

    boolean isRead(Use call) {
        return use == Use.BOTH || use == call;
    }
}
