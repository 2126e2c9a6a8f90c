package dev.taintd.store.pod;

import dev.taintd.model.Pod;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What placement must know of the pending pods without reading them.
 *
 * @param highestPriority no pending pod has a higher one, though it may be too high; null if none is pending
 * @param nominations by the pod's uid
 */
public record Waiting(@Nullable Integer highestPriority, Map<String, Nomination> nominations) {
    public static final Waiting NONE = new Waiting(null, Map.of());

    /** A preemptor waits on this node for its victims to stop. */
    public record Nomination(String node, int priority) {}

    public boolean mayOutrank(int priority) {
        return highestPriority != null && highestPriority > priority;
    }

    public Waiting withHighestPriority(int priority) {
        return new Waiting(priority, nominations);
    }

    /** Accounts for a pod's change. Null is a pod that does not exist. */
    public Waiting after(String uid, @Nullable Pod pod) {
        if (pod == null || !pod.pending()) {
            return nominating(uid, null);
        }
        int priority = pod.spec().rank();
        String node = pod.status().nominatedNodeName();
        return (mayOutrank(priority) ? this : withHighestPriority(priority))
                .nominating(uid, node == null ? null : new Nomination(node, priority));
    }

    /** Without these pods' nominations. */
    public Waiting without(List<Pod> pods) {
        Map<String, Nomination> left = new HashMap<>(nominations);
        pods.forEach(pod -> left.remove(pod.uid()));
        return new Waiting(highestPriority, left);
    }

    /** The nodes that are kept for other pods which are at least as important. */
    public Set<String> closedTo(Pod pod) {
        Set<String> closed = new HashSet<>();
        nominations.forEach((uid, nomination) -> {
            if (nomination.priority() >= pod.spec().rank() && !uid.equals(pod.uid())) {
                closed.add(nomination.node());
            }
        });
        return closed;
    }

    private Waiting nominating(String uid, @Nullable Nomination nomination) {
        if (Objects.equals(nominations.get(uid), nomination)) {
            return this;
        }
        Map<String, Nomination> changed = new HashMap<>(nominations);
        changed.compute(uid, (same, former) -> nomination);
        return new Waiting(highestPriority, changed);
    }
}
