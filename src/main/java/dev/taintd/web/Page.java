package dev.taintd.web;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * @param next the {@code page} parameter for the rest; null on the last page
 * @param cursor where to follow the feed from, so as to miss no later change
 */
public record Page<T>(List<T> items, @Nullable String next, String cursor) {

    public <R> Page<R> map(Function<List<T>, List<R>> show) {
        return new Page<>(show.apply(items), next, cursor);
    }
}
