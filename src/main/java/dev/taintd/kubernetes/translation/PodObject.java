package dev.taintd.kubernetes.translation;

import dev.taintd.model.PodRequest;

/**
 * A Kubernetes Pod.
 *
 * @param references the request has no device claims and no group until they are looked up
 * @param uid the one that its cluster gave it; empty if none
 */
public record PodObject(PodRequest request, References references, State state, String uid) {

    public PodObject with(PodRequest resolved) {
        return new PodObject(resolved, References.NONE, state, uid);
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
