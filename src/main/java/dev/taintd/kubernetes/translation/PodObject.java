package dev.taintd.kubernetes.translation;

import dev.taintd.model.PodRequest;
import dev.taintd.model.SourceEnd;

/**
 * A Kubernetes Pod.
 *
 * @param references the request has no device claims and no group until they are looked up
 * @param uid the one that its cluster gave it; empty if none
 * @param end matters only once it is terminating or has ended
 */
public record PodObject(PodRequest request, References references, State state, String uid, SourceEnd end) {

    public PodObject with(PodRequest resolved) {
        return new PodObject(resolved, References.NONE, state, uid, end);
    }

    /** For one that is terminating or has ended. */
    public String whySkipped() {
        return state == State.ENDED ? "the pod has ended, and occupies nothing" : "the pod is being deleted";
    }

    public enum State {
        /** As its author wrote it: it has no status. */
        WRITTEN,
        /** From a cluster's dump, as are the following. Kubernetes has already admitted it. */
        LIVE,
        TERMINATING,
        ENDED
    }
}
