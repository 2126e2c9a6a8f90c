package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;

/** Says that admission, and not the pod's author, put the toleration at this index. */
public record AddedToleration(int index, Step by) {

    @Schema(type = "string")
    public enum Step {
        DaemonSet,
        DefaultTolerationSeconds,
        NamespaceDefault,
        MemoryPressure,
        ExtendedResource,
        RuntimeClass,
        Verification
    }
}
