package dev.taintd.store;

import dev.taintd.model.Resource;
import java.util.Locale;

/**
 * A sort of resource that the catalog keeps. Each is a bean, which is how the store learns to read it back.
 *
 * @param name as Kubernetes would spell it, such as RuntimeClass
 */
public record Kind<T extends Resource<T>>(String name, Class<T> type) {

    public static <T extends Resource<T>> Kind<T> of(Class<T> type) {
        return new Kind<>(type.getSimpleName(), type);
    }

    /** Such as runtime-class, as in paths and event types. */
    public String slug() {
        return name.replaceAll("(?<=.)(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
    }

    /** What the types of its events begin with. */
    public String eventPrefix() {
        return Event.PREFIX + slug() + ".";
    }

    /** Such as runtimeClass: the member of an event's data that holds the resource. */
    public String field() {
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
