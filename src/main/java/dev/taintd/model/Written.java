package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A resource after a write, and what the write did to it. */
public record Written<T extends Resource<T>>(T resource, Result result) {

    @Schema(type = "string")
    public enum Result {
        created,
        updated,
        unchanged,
        pruned
    }

    /** @param before null if there was none */
    public static <T extends Resource<T>> Written<T> of(@Nullable T before, T after) {
        if (before == null) {
            return new Written<>(after, Result.created);
        }
        return new Written<>(
                after, before.meta().version().equals(after.meta().version()) ? Result.unchanged : Result.updated);
    }
}
