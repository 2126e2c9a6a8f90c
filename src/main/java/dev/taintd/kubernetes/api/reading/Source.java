package dev.taintd.kubernetes.api.reading;

import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Column;
import dev.taintd.model.Meta;
import dev.taintd.model.Ref;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A kind as readers see it. An item is whatever the kind needs to show one object. */
public interface Source<T> {

    ApiResource resource();

    Meta meta(T item);

    ObjectNode show(T item);

    /**
     * The object as {@code kubectl apply} is shown it. That command compares lists of taints and tolerations whole, so
     * it would take what taintd has added to one for a difference from its file, every time.
     */
    default ObjectNode showAsApplied(T item) {
        return show(item);
    }

    List<Column<T>> columns();

    /** What a field selector may test, besides the name and the namespace. */
    default Map<String, Function<T, String>> fields() {
        return Map.of();
    }

    /** Refuses a caller who may not read these. */
    default void requireReader(Selection selection) {
        selection.caller().requireReader(selection.namespace());
    }

    Optional<T> find(Draft draft, Ref ref);

    /**
     * The items after a name, in name order, as of the draft. They may be more than the selection picks.
     *
     * @param version what the list is a snapshot of, which the draft may be ahead of
     * @param enough how many are wanted; it may give more or fewer
     */
    Batch<T> scan(Draft draft, Selection selection, long version, @Nullable Ref after, int enough);

    /** The events that may concern a selection. */
    EventFilter events(Selection selection);

    /** What an event did to its object; empty if that cannot be seen through this door. */
    Optional<Transition<T>> transition(Event event);
}
