package dev.taintd.kubernetes.translation;

import dev.taintd.model.Constraint;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds what would bear on placement in Kubernetes, and does not in taintd. */
final class Unevaluated {

    /** The volumes that every node can mount. */
    private static final List<String> ANYWHERE = List.of(
            "name", "configMap", "secret", "projected", "downwardAPI", "emptyDir", "hostPath", "image", "gitRepo");

    private Unevaluated() {}

    /** Remarks on each, and gives those that would bear on a replacement too. */
    static List<Constraint> inPodSpec(JsonNode spec, Remarks remarks) {
        List<Constraint> found = Stream.of(Constraint.values())
                .filter(constraint -> has(spec, constraint))
                .toList();
        found.forEach(constraint -> remark(constraint, remarks));
        if (!spec.path("schedulingGates").isEmpty()) {
            remarks.notEvaluated("schedulingGates are not evaluated: the pod is judged as if they were cleared");
        }
        return found;
    }

    static void remark(Constraint constraint, Remarks remarks) {
        remarks.notEvaluated(
                switch (constraint) {
                    case PodAffinity -> "pod affinity (podAffinity) is not evaluated";
                    case PodAntiAffinity -> "pod anti-affinity (podAntiAffinity) is not evaluated";
                    case TopologySpread -> "topology spread (topologySpreadConstraints) is not evaluated";
                    case PersistentVolumes ->
                        "persistent volumes are not evaluated, though they may tie the pod to a node or zone";
                    case HostPorts -> "host ports (hostPort) are not evaluated";
                });
    }

    private static boolean has(JsonNode spec, Constraint constraint) {
        return switch (constraint) {
            case PodAffinity -> hasTerms(spec.at("/affinity/podAffinity"));
            case PodAntiAffinity -> hasTerms(spec.at("/affinity/podAntiAffinity"));
            case TopologySpread -> !spec.path("topologySpreadConstraints").isEmpty();
            case PersistentVolumes ->
                spec.path("volumes").valueStream().anyMatch(volume -> !ANYWHERE.containsAll(volume.propertyNames()));
            case HostPorts -> usesHostPorts(spec);
        };
    }

    private static boolean hasTerms(JsonNode affinity) {
        return affinity.valueStream().anyMatch(terms -> !terms.isEmpty());
    }

    /** On the host's network, every container port is a host port. */
    private static boolean usesHostPorts(JsonNode spec) {
        boolean hostNetwork = spec.path("hostNetwork").booleanValue(false);
        return Stream.of("containers", "initContainers")
                .flatMap(field -> spec.path(field).valueStream())
                .flatMap(container -> container.path("ports").valueStream())
                .anyMatch(port -> hostNetwork || port.path("hostPort").intValue(0) != 0);
    }
}
