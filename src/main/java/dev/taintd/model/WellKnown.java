package dev.taintd.model;

import java.util.Map;

/** The taint keys that mean something to taintd itself. */
public final class WellKnown {

    public static final String NOT_READY = "node.kubernetes.io/not-ready";
    public static final String UNREACHABLE = "node.kubernetes.io/unreachable";
    public static final String UNSCHEDULABLE = "node.kubernetes.io/unschedulable";
    public static final String MEMORY_PRESSURE = "node.kubernetes.io/memory-pressure";
    public static final String DISK_PRESSURE = "node.kubernetes.io/disk-pressure";
    public static final String PID_PRESSURE = "node.kubernetes.io/pid-pressure";
    public static final String NETWORK_UNAVAILABLE = "node.kubernetes.io/network-unavailable";
    public static final String OUT_OF_SERVICE = "node.kubernetes.io/out-of-service";

    public static final Taint FLAPPING = Taint.of("taintd.dev/flapping", Effect.NoSchedule);
    public static final Taint CORDON = Taint.of(UNSCHEDULABLE, Effect.NoSchedule);

    /** Keys from before Kubernetes 1.9, with their names today. Matching knows no aliases. */
    public static final Map<String, String> RENAMED_KEYS = Map.of(
            "node.alpha.kubernetes.io/notReady", NOT_READY,
            "node.alpha.kubernetes.io/unreachable", UNREACHABLE);

    private WellKnown() {}
}
