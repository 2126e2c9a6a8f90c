package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "The latest pod that tested a node before it opens.")
public record Verification(
        String namespace,
        String name,
        String uid,

        @Schema(description = "Set once the pod is reported as finished.") @Nullable
        Exit exit,

        @Schema(description = "A hold on a trigger's key that came during the test.")
        Repair.@Nullable Cause relapse) {

    public Verification finished(Exit reported) {
        return new Verification(namespace, name, uid, reported, relapse);
    }

    public Verification withRelapse(Repair.Cause cause) {
        return new Verification(namespace, name, uid, exit, cause);
    }
}
