package dev.taintd.model;

import org.jspecify.annotations.Nullable;

/**
 * The result of a write that can evict.
 *
 * @param impact as the caller may see it
 * @param askedFor whether the caller wants it even if it is empty
 */
public record WithImpact<T>(T result, Impact impact, boolean askedFor) {

    public @Nullable Impact impactIfAny() {
        return askedFor || !impact.isEmpty() ? impact : null;
    }
}
