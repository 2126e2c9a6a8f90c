package dev.taintd.store.fleet;

import dev.taintd.model.Resource;
import dev.taintd.store.feed.Event;
import java.util.Locale;
import java.util.Set;

/**
 * A sort of resource that the catalog keeps. Its service makes it known to the store.
 *
 * @param name as Kubernetes would spell it, such as RuntimeClass
 * @param slug such as runtime-class, as in paths and event types
 */
public record Kind<T extends Resource<T>>(String name, String slug, Class<T> type) {

    /** @param name stored with each row and part of its event types, so it never changes, whatever the class is called */
    public static <T extends Resource<T>> Kind<T> of(String name, Class<T> type) {
        return new Kind<>(name, name.replaceAll("(?<=.)(?=[A-Z])", "-").toLowerCase(Locale.ROOT), type);
    }

    /** The resource in one of its events. */
    public T readFrom(Event event) {
        return event.read(field(), type);
    }

    /** What the types of its events begin with. */
    public String eventPrefix() {
        return Event.PREFIX + slug + ".";
    }

    public boolean owns(Event event) {
        return event.type().startsWith(slug, Event.PREFIX.length())
                && event.type().startsWith(eventPrefix());
    }

    public Set<String> eventTypes() {
        return Set.of(eventPrefix() + "created", eventPrefix() + "updated", eventPrefix() + "deleted");
    }

    /** Such as runtimeClass: the member of an event's data that holds the resource. */
    public String field() {
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
