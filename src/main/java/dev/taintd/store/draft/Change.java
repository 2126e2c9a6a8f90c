package dev.taintd.store.draft;

import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Resource;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.Position;
import java.time.Instant;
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

    Event toEvent(Position position, Instant time, String json) {
        String node = resource instanceof Pod pod
                ? pod.status().nodeName()
                : resource instanceof Node ? resource.name() : null;
        return new Event(position, time, type, resource.ref().toString(), node, resource.visibleIn(), actor, json);
    }
}
