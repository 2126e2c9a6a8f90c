package dev.taintd.model;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The name of a resource; the namespace is null for kinds that have none. */
public record Ref(@Nullable String namespace, String name) implements Comparable<Ref> {

    private static final int MAX_PREFIX_LENGTH = 240;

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

    /** This name with ten random characters after it, cut short enough to be a name still. */
    public Ref withRandomSuffix() {
        String prefix =
                name.substring(0, Math.min(name.length(), MAX_PREFIX_LENGTH)).replaceAll("[.-]+$", "");
        return new Ref(
                namespace,
                prefix + "-"
                        + Long.toString(ThreadLocalRandom.current().nextLong(1L << 47, 1L << 51), Character.MAX_RADIX));
    }
}
