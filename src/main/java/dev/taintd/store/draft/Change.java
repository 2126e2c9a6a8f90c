package dev.taintd.store.draft;

import dev.taintd.model.HeldTaint;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Resource;
import dev.taintd.model.Times;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.Position;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change that a draft has made and not written yet. It becomes one event.
 * @param before null if it is new
 * @param resource a node, a pod or a catalog entry, as it is afterwards or as it last stood
 * @param data the event's data; null for a pod, whose event is put together from its row
 */
public record Change(
        String type,
        @Nullable Resource<?> before,
        Resource<?> resource,
        String actor,
        @Nullable Object data) {

    public boolean isDeletion() {
        return type.endsWith(".deleted");
    }

    /** Whether it moves the expiry of some holds, and changes nothing else of their node. */
    boolean isRenewal() {
        return data instanceof NodeChange change
                && change.added().isEmpty()
                && before instanceof Node former
                && former.nextExpiry() != null
                && timeless(former).equals(timeless(change.node()));
    }

    private static Node timeless(Node node) {
        UnaryOperator<List<HeldTaint>> forEver = taints -> taints.stream()
                .map(held -> new HeldTaint(
                        held.taint(),
                        held.timeAdded(),
                        held.startsAt(),
                        held.failingSince(),
                        held.holds().stream()
                                .map(hold -> hold.lapsingAt(Times.LAST))
                                .toList()))
                .toList();
        return node.withMeta(node.meta().stamped(0, Times.LAST))
                .withTaints(forEver.apply(node.taints()))
                .withDevices(device -> device.withTaints(forEver.apply(device.taints())));
    }

    Event toEvent(Position position, Instant time, String json) {
        String node = resource instanceof Pod pod
                ? pod.status().nodeName()
                : resource instanceof Node ? resource.name() : null;
        return new Event(position, time, type, resource.ref().toString(), node, resource.visibleIn(), actor, json);
    }
}
