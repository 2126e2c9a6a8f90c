package dev.taintd.kubernetes.translation;

import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds what would bear on placement in Kubernetes, and does not in taintd. */
final class Unevaluated {

    /** The volumes that every node can mount. */
    private static final List<String> ANYWHERE = List.of(
            "name", "configMap", "secret", "projected", "downwardAPI", "emptyDir", "hostPath", "image", "gitRepo");

    private Unevaluated() {}

    static void inPodSpec(JsonNode spec, Remarks remarks) {
        if (hasTerms(spec.at("/affinity/podAffinity"))) {
            remarks.notEvaluated("pod affinity (podAffinity) is not evaluated");
        }
        if (hasTerms(spec.at("/affinity/podAntiAffinity"))) {
            remarks.notEvaluated("pod anti-affinity (podAntiAffinity) is not evaluated");
        }
        if (!spec.path("topologySpreadConstraints").isEmpty()) {
            remarks.notEvaluated("topology spread (topologySpreadConstraints) is not evaluated");
        }
        if (!spec.path("schedulingGates").isEmpty()) {
            remarks.notEvaluated("schedulingGates are not evaluated: the pod is judged as if they were cleared");
        }
        if (spec.path("volumes").valueStream().anyMatch(volume -> !ANYWHERE.containsAll(volume.propertyNames()))) {
            volumes(remarks);
        }
        if (usesHostPorts(spec)) {
            remarks.notEvaluated("host ports (hostPort) are not evaluated");
        }
    }

    static void volumes(Remarks remarks) {
        remarks.notEvaluated("persistent volumes are not evaluated, though they may tie the pod to a node or zone");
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
