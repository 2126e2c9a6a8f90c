package dev.taintd.kubernetes.translation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** For each kind: all of its fields, from fabric8's model, and the places of those that bear on placement. */
public final class Shapes {

    private static final List<String> NODE_AFFINITY = under(
            "affinity.nodeAffinity",
            "requiredDuringSchedulingIgnoredDuringExecution",
            "preferredDuringSchedulingIgnoredDuringExecution",
            "requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms");

    private static final List<String> POD = all(
            List.of("metadata.labels", "metadata.namespace"),
            under(
                    "spec",
                    all(
                                    List.of(
                                            "tolerations",
                                            "tolerations[].tolerationSeconds",
                                            "nodeSelector",
                                            "nodeName",
                                            "affinity",
                                            "affinity.podAffinity",
                                            "affinity.podAntiAffinity",
                                            "topologySpreadConstraints",
                                            "schedulingGates",
                                            "schedulingGroup",
                                            "priority",
                                            "priorityClassName",
                                            "preemptionPolicy",
                                            "runtimeClassName",
                                            "schedulerName",
                                            "hostNetwork",
                                            "overhead",
                                            "initContainers",
                                            "containers",
                                            "resourceClaims",
                                            "resourceClaims[].resourceClaimName",
                                            "resourceClaims[].resourceClaimTemplateName"),
                                    NODE_AFFINITY,
                                    under(
                                            "containers[].resources",
                                            "requests",
                                            "limits",
                                            "requests.cpu",
                                            "requests.memory"))
                            .toArray(String[]::new)));

    private static final List<String> TEMPLATED = all(
            List.of("metadata.namespace", "spec.template"),
            under("spec.template", POD.toArray(String[]::new)),
            List.of("spec.selector", "spec.selector.matchLabels", "spec.selector.matchExpressions"));
    private static final List<String> REPLICATED = all(TEMPLATED, List.of("spec.replicas"));
    private static final List<String> JOB =
            all(TEMPLATED, List.of("spec.parallelism", "spec.completions", "spec.suspend"));
    private static final List<String> CLAIM = under(
            "spec.devices.requests",
            "[].exactly",
            "[].exactly.deviceClassName",
            "[].exactly.count",
            "[].exactly.tolerations",
            "[].exactly.selectors");

    /** @param bearing dotted paths, the likeliest place of a name first */
    public record Shape(FieldType type, List<String> bearing) {}

    static final Shape POD_TEMPLATE = shape(io.fabric8.kubernetes.api.model.PodTemplateSpec.class, POD);

    static final Shape POD_SPEC = shape(
            io.fabric8.kubernetes.api.model.PodSpec.class,
            POD.stream()
                    .filter(path -> path.startsWith("spec."))
                    .map(path -> path.substring("spec.".length()))
                    .toList());

    private Shapes() {}

    public static Optional<Shape> of(String kind, String apiVersion) {
        // The device kinds moved fields in v1beta2. The older shape also lets the newer one pass.
        boolean newer = apiVersion.endsWith("/v1") || apiVersion.endsWith("/v1beta2");
        return Optional.ofNullable(
                switch (kind) {
                    case "Node" ->
                        shape(
                                io.fabric8.kubernetes.api.model.Node.class,
                                List.of(
                                        "metadata.labels",
                                        "spec",
                                        "spec.taints",
                                        "spec.unschedulable",
                                        "status",
                                        "status.capacity",
                                        "status.allocatable"));
                    case "Pod" -> shape(io.fabric8.kubernetes.api.model.Pod.class, POD);
                    case "Namespace" ->
                        shape(io.fabric8.kubernetes.api.model.Namespace.class, List.of("metadata.annotations"));
                    case "Event" -> shape(io.fabric8.kubernetes.api.model.Event.class, List.of());
                    case "ReplicationController" ->
                        shape(io.fabric8.kubernetes.api.model.ReplicationController.class, REPLICATED);
                    case "Deployment" -> shape(io.fabric8.kubernetes.api.model.apps.Deployment.class, REPLICATED);
                    case "ReplicaSet" -> shape(io.fabric8.kubernetes.api.model.apps.ReplicaSet.class, REPLICATED);
                    case "StatefulSet" -> shape(io.fabric8.kubernetes.api.model.apps.StatefulSet.class, REPLICATED);
                    case "DaemonSet" -> shape(io.fabric8.kubernetes.api.model.apps.DaemonSet.class, TEMPLATED);
                    case "Job" -> shape(io.fabric8.kubernetes.api.model.batch.v1.Job.class, JOB);
                    case "CronJob" ->
                        shape(
                                io.fabric8.kubernetes.api.model.batch.v1.CronJob.class,
                                all(
                                        List.of("metadata.namespace"),
                                        under("spec.jobTemplate", JOB.toArray(String[]::new))));
                    case "PodDisruptionBudget" ->
                        shape(
                                io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget.class,
                                all(
                                        List.of("metadata.namespace"),
                                        under(
                                                "spec",
                                                "selector",
                                                "selector.matchLabels",
                                                "selector.matchExpressions",
                                                "minAvailable",
                                                "maxUnavailable",
                                                "unhealthyPodEvictionPolicy")));
                    case "RuntimeClass" ->
                        shape(
                                io.fabric8.kubernetes.api.model.node.v1.RuntimeClass.class,
                                all(
                                        List.of(
                                                "overhead",
                                                "overhead.podFixed",
                                                "overhead.podFixed.cpu",
                                                "overhead.podFixed.memory"),
                                        under("scheduling", "nodeSelector", "tolerations")));
                    case "PriorityClass" ->
                        shape(
                                io.fabric8.kubernetes.api.model.scheduling.v1.PriorityClass.class,
                                List.of("value", "globalDefault", "preemptionPolicy"));
                    case "DeviceClass" ->
                        shape(
                                io.fabric8.kubernetes.api.model.resource.v1.DeviceClass.class,
                                under("spec", "selectors", "extendedResourceName"));
                    case "DeviceTaintRule" ->
                        shape(
                                io.fabric8.kubernetes.api.model.resource.v1.DeviceTaintRule.class,
                                under(
                                        "spec",
                                        "deviceSelector",
                                        "deviceSelector.driver",
                                        "deviceSelector.pool",
                                        "deviceSelector.device",
                                        "taint"));
                    case "ResourceSlice" ->
                        shape(
                                newer
                                        ? io.fabric8.kubernetes.api.model.resource.v1.ResourceSlice.class
                                        : io.fabric8.kubernetes.api.model.resource.v1beta1.ResourceSlice.class,
                                all(
                                        under("spec", "nodeName", "devices"),
                                        newer ? List.of("spec.devices[].taints") : List.of()));
                    case "ResourceClaim" ->
                        shape(
                                newer
                                        ? io.fabric8.kubernetes.api.model.resource.v1.ResourceClaim.class
                                        : io.fabric8.kubernetes.api.model.resource.v1beta1.ResourceClaim.class,
                                claim(newer));
                    case "ResourceClaimTemplate" ->
                        shape(
                                newer
                                        ? io.fabric8.kubernetes.api.model.resource.v1.ResourceClaimTemplate.class
                                        : io.fabric8.kubernetes.api.model.resource.v1beta1.ResourceClaimTemplate.class,
                                under("spec", claim(newer).toArray(String[]::new)));
                    default -> null;
                });
    }

    private static List<String> claim(boolean newer) {
        return all(
                List.of("spec", "spec.devices"),
                newer
                        ? CLAIM
                        : CLAIM.stream()
                                .map(path -> path.replace("[].exactly.", "[]."))
                                .filter(path -> !path.endsWith("exactly"))
                                .toList());
    }

    private static Shape shape(Class<?> model, List<String> bearing) {
        return new Shape(new FieldType(model), bearing);
    }

    /** The parent too. */
    private static List<String> under(String parent, String... paths) {
        return Stream.concat(
                        Stream.of(parent),
                        Stream.of(paths).map(path -> parent + (path.startsWith("[") ? "" : ".") + path))
                .toList();
    }

    @SafeVarargs
    private static List<String> all(List<String>... lists) {
        List<String> all = new ArrayList<>();
        for (List<String> list : lists) {
            all.addAll(list);
        }
        return List.copyOf(all);
    }
}
