package dev.taintd.kubernetes.translation;

import dev.taintd.model.PodRequest;
import java.util.List;

/**
 * A Kubernetes Pod.
 *
 * @param claims what it asks of other objects; the request has no device claims until they are looked up
 */
public record PodObject(PodRequest request, List<ClaimReference> claims, State state, boolean daemon) {

    public enum State {
        /** As its author wrote it: it has no status. */
        WRITTEN,
        /** From a cluster's dump, as are the following. Kubernetes has already admitted it. */
        LIVE,
        TERMINATING,
        ENDED
    }
}
