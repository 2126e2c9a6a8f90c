package dev.taintd.web;

import dev.taintd.web.table.Listing;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Schema(description = "One page of a list.")
public record Page<T>(
        List<T> items,

        @Schema(description = "The `page` parameter for the rest; absent on the last page.") @Nullable
        String next,

        @Schema(description = "Follow the feed from the first page's cursor to miss no later change.")
        String cursor,

        @Schema(description = "How many there are on all pages. Lists of pods and of holds have it, with `count=true`.")
        @Nullable
        Long total)
        implements Listing<T> {

    public <R> Page<R> map(Function<List<T>, List<R>> show) {
        return new Page<>(show.apply(items), next, cursor, total);
    }

    public Page<T> withTotal(@Nullable Long counted) {
        return new Page<>(items, next, cursor, counted);
    }
}
