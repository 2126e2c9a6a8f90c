package dev.taintd.kubernetes.api.reading;

import dev.taintd.store.feed.Event;
import org.jspecify.annotations.Nullable;

/**
 * One step in the life of an object.
 *
 * @param item as the step left it, or as it last stood
 * @param former as a selector saw it before the step; null if only the previous event can tell
 */
public record Transition<T>(Step step, T item, @Nullable T former) {

    /** Named as a watch names them. */
    public enum Step {
        ADDED,
        MODIFIED,
        DELETED
    }

    /** For the kinds whose events are a creation, updates and a deletion. */
    public static <T> Transition<T> of(Event event, T item) {
        if (event.type().endsWith(".updated")) {
            return new Transition<>(Step.MODIFIED, item, null);
        }
        return new Transition<>(event.isDeletion() ? Step.DELETED : Step.ADDED, item, item);
    }
}
