package dev.taintd.store;

import dev.taintd.model.Resource;
import java.util.Locale;
import java.util.Set;

/**
 * A sort of resource that the catalog keeps. Each is a bean, which is how the store learns to read it back.
 *
 * @param name as Kubernetes would spell it, such as RuntimeClass
 * @param slug such as runtime-class, as in paths and event types
 */
public record Kind<T extends Resource<T>>(String name, String slug, Class<T> type) {

    public static <T extends Resource<T>> Kind<T> of(Class<T> type) {
        String name = type.getSimpleName();
        return new Kind<>(name, name.replaceAll("(?<=.)(?=[A-Z])", "-").toLowerCase(Locale.ROOT), type);
    }

    /** What the types of its events begin with. */
    public String eventPrefix() {
        return Event.PREFIX + slug + ".";
    }

    public Set<String> eventTypes() {
        return Set.of(eventPrefix() + "created", eventPrefix() + "updated", eventPrefix() + "deleted");
    }

    /** Such as runtimeClass: the member of an event's data that holds the resource. */
    public String field() {
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
