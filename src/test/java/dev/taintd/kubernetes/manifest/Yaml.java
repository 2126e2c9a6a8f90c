package dev.taintd.kubernetes.manifest;

/** Kubernetes objects in one line each, down to what a test is about. */
final class Yaml {

    private Yaml() {}

    static String documents(String... documents) {
        return String.join("\n---\n", documents);
    }

    static String node(String name, int cpu, String spec) {
        return "{apiVersion: v1, kind: Node, metadata: {name: %1$s, labels: {host: %1$s}}, spec: {%2$s}, status: {allocatable: {cpu: %3$d}}}"
                .formatted(name, spec, cpu);
    }

    /** It asks for one cpu, and its label {@code app} is its name up to the first dash. */
    static String pod(String name, String spec) {
        return "{apiVersion: v1, kind: Pod, metadata: {name: %s, labels: {app: %s}}, spec: %s}"
                .formatted(name, name.split("-", -1)[0], podSpec(spec));
    }

    /** As a cluster's dump shows it. */
    static String dumped(String pod, String phase) {
        return pod.substring(0, pod.length() - 1) + ", status: {phase: " + phase + "}}";
    }

    static String terminating(String pod) {
        return dumped(pod, "Running").replace("metadata: {", "metadata: {deletionTimestamp: '2030-01-01T00:00:00Z', ");
    }

    static String workload(String kind, String name, String spec, String podSpec) {
        return ("{kind: %1$s, metadata: {name: %2$s}, spec: {selector: {matchLabels: {app: %2$s}},"
                        + " template: {metadata: {labels: {app: %2$s}}, spec: %3$s}, %4$s}}")
                .formatted(kind, name, podSpec(podSpec), spec);
    }

    static String deployment(String name, int replicas, String podSpec) {
        return workload("Deployment", name, "replicas: " + replicas, podSpec);
    }

    static String slice(String name, String node, int generation, String devices) {
        return "{kind: ResourceSlice, metadata: {name: %s}, spec: {driver: gpu.example.com, nodeName: %2$s, pool: {name: %2$s, generation: %3$d}, devices: [%4$s]}}"
                .formatted(name, node, generation, devices);
    }

    private static String podSpec(String more) {
        return "{containers: [{image: app, resources: {requests: {cpu: 1}}}], " + more + "}";
    }
}
