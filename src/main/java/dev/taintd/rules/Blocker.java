package dev.taintd.rules;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.taintd.model.NodeAffinity;
import dev.taintd.model.Quantity;
import dev.taintd.model.Taint;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One cause that keeps a pod off a node. Equal causes on different nodes are equal, so they can be counted. */
public record Blocker(
        Reason reason,
        @Nullable Taint taint,
        @Nullable String resource,
        @JsonIgnore boolean byDrain) {
    @Schema(type = "string")
    public enum Reason {
        UntoleratedTaint,
        NodeSelector,
        NodeAffinity,
        InsufficientResource,
        InsufficientDevices,
        /** It tolerates a NoExecute taint for less time than it expects to run, or a drain's for a while only. */
        EvictedTooSoon
    }

    static final Blocker SELECTOR = new Blocker(Reason.NodeSelector, null, null, false);
    static final Blocker AFFINITY = new Blocker(Reason.NodeAffinity, null, null, false);
    static final Blocker DEVICES = new Blocker(Reason.InsufficientDevices, null, null, false);
    static final Blocker TOO_MANY_PODS = shortOf(Quantity.PODS);

    static Blocker untolerated(Taint taint) {
        return new Blocker(Reason.UntoleratedTaint, taint, null, false);
    }

    static Blocker evictedTooSoon(Taint taint) {
        return new Blocker(Reason.EvictedTooSoon, taint, null, false);
    }

    static Blocker shortOf(String resource) {
        return new Blocker(Reason.InsufficientResource, null, resource, false);
    }

    static Blocker drainedOf(Taint taint) {
        return new Blocker(Reason.EvictedTooSoon, taint, null, true);
    }

    /** The taint, if the pod has no toleration for it. */
    public @Nullable Taint untolerated() {
        return reason == Reason.UntoleratedTaint ? taint : null;
    }

    /** Whether the pod does not even select the node. */
    boolean isSelection() {
        return reason == Reason.NodeSelector || reason == Reason.NodeAffinity;
    }

    /** As it reads in a summary, after the number of nodes. */
    String phrase() {
        return switch (reason) {
            case UntoleratedTaint -> "node(s) had untolerated taint " + taint;
            case EvictedTooSoon ->
                "node(s) had taint " + taint
                        + (byDrain
                                ? ", by which a drain is emptying them"
                                : ", which would evict it before its expectedRunSeconds end");
            case NodeSelector -> "node(s) didn't match Pod's node selector";
            case NodeAffinity -> "node(s) didn't match Pod's node affinity";
            case InsufficientResource -> equals(TOO_MANY_PODS) ? "Too many pods" : "Insufficient " + resource;
            case InsufficientDevices -> "node(s) had too few usable devices";
        };
    }
}
