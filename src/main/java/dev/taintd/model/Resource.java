package dev.taintd.model;

/** Anything that is stored under a name and has versions. */
public interface Resource<T extends Resource<T>> {

    Meta meta();

    T withMeta(Meta meta);

    default String name() {
        return meta().name();
    }

    default Ref ref() {
        return meta().ref();
    }
}
