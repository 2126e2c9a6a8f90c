package dev.taintd.model;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** The name of a resource; the namespace is null for kinds that have none. */
public record Ref(@Nullable String namespace, String name) implements Comparable<Ref> {

    public static Ref of(String name) {
        return new Ref(null, name);
    }

    @Override
    public int compareTo(Ref other) {
        int byNamespace = requireNonNullElse(namespace, "").compareTo(requireNonNullElse(other.namespace, ""));
        return byNamespace != 0 ? byNamespace : name.compareTo(other.name);
    }

    @Override
    public String toString() {
        return namespace == null ? name : namespace + "/" + name;
    }
}
