package dev.taintd.model;

/** Says that admission, and not the pod's author, put the toleration at this index. */
public record AddedToleration(int index, Step by) {

    public enum Step {
        DaemonSet,
        DefaultTolerationSeconds,
        NamespaceDefault,
        MemoryPressure,
        ExtendedResource,
        RuntimeClass
    }
}
