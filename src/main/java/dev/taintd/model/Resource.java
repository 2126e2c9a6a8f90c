package dev.taintd.model;

import org.jspecify.annotations.Nullable;

/** Anything that is stored under a name and has versions. */
public interface Resource<T extends Resource<T>> {

    Meta meta();

    T withMeta(Meta meta);

    default String name() {
        return meta().name();
    }

    /** The namespace that a caller must be allowed to see it; null if everybody may. */
    default @Nullable String visibleIn() {
        return meta().namespace();
    }

    default Ref ref() {
        return meta().ref();
    }
}
