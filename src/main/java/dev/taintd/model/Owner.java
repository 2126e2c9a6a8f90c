package dev.taintd.model;

/** The controller that made a pod, in the pod's namespace. */
public record Owner(Kind kind, String name) {

    public enum Kind {
        DaemonSet,
        Job
    }
}
