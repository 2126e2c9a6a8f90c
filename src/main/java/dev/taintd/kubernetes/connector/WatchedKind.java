package dev.taintd.kubernetes.connector;

/** What the connector watches. Changes are copied in this order, so that a pod finds its node and its budget. */
enum WatchedKind {
    Node("", "nodes", false),
    PodDisruptionBudget("policy", "poddisruptionbudgets", true),
    Pod("", "pods", true),
    ResourceSlice(WatchedKind.DEVICES, "resourceslices", false),
    ResourceClaim(WatchedKind.DEVICES, "resourceclaims", true),
    DeviceClass(WatchedKind.DEVICES, "deviceclasses", false);

    /** A cluster may serve this group in any version, or not at all. */
    static final String DEVICES = "resource.k8s.io";

    private final String group;
    private final String plural;
    private final boolean namespaced;

    WatchedKind(String group, String plural, boolean namespaced) {
        this.group = group;
        this.plural = plural;
        this.namespaced = namespaced;
    }

    String group() {
        return group;
    }

    String plural() {
        return plural;
    }

    boolean isNamespaced() {
        return namespaced;
    }
}
