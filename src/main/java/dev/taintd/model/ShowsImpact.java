package dev.taintd.model;

import org.jspecify.annotations.Nullable;

/** A resource whose writes can evict, and whose answer to a write carries the impact. */
public interface ShowsImpact<T extends ShowsImpact<T>> extends Resource<T> {

    T withImpact(@Nullable Impact impact);
}
