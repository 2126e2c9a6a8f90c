package dev.taintd.manifest.translation;

import dev.taintd.model.PodRequest;
import java.util.List;

/**
 * A Kubernetes Pod.
 *
 * @param claims what it asks of other objects; the request has no device claims until they are looked up
 */
public record PodObject(PodRequest request, List<ClaimReference> claims, State state) {

    /** How far a pod from a cluster's dump has come. */
    public enum State {
        LIVE,
        TERMINATING,
        ENDED
    }
}
