package dev.taintd.store.pod;

import dev.taintd.store.feed.Event;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What can happen to a pod. */
public enum PodEvent {
    CREATED,
    BOUND,
    UPDATED,
    EVICTION_SCHEDULED,
    EVICTION_CANCELLED,
    EVICTION_HELD,
    EVICTION_RELEASED,
    EVICTED,
    STOPPED,
    FINISHED,
    DELETED;

    public static final Set<String> TYPES =
            Stream.of(values()).map(PodEvent::type).collect(Collectors.toUnmodifiableSet());

    public static final Set<String> TYPES_THAT_CHANGE_USAGE = Stream.of(BOUND, EVICTED, STOPPED, FINISHED, DELETED)
            .map(PodEvent::type)
            .collect(Collectors.toUnmodifiableSet());

    private final String type =
            Event.POD_PREFIX + name().toLowerCase(Locale.ROOT).replace('_', '-');

    public String type() {
        return type;
    }

    public boolean is(Event event) {
        return type.equals(event.type());
    }

    /** Whether a pod has left, or begun to leave, its node. */
    public static boolean isDeparture(Event event) {
        return EVICTED.is(event) || STOPPED.is(event) || FINISHED.is(event) || DELETED.is(event);
    }
}
