package dev.taintd.kubernetes.api.reading;

import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** @param end the name that the scan has reached; null if it has seen everything */
public record Batch<T>(List<T> items, @Nullable Ref end) {

    /** The next stretch of things that are held in memory, in name order. */
    public static <R extends Resource<R>> Batch<R> of(
            Stream<R> all, Selection selection, @Nullable Ref after, int enough) {
        List<R> found = all.filter(
                        item -> (after == null || item.ref().compareTo(after) > 0) && selection.mayPick(item.meta()))
                .limit(enough)
                .toList();
        return new Batch<>(
                found, found.size() < enough ? null : found.get(enough - 1).ref());
    }

    public <R> Batch<R> map(Function<T, R> change) {
        return new Batch<>(items.stream().map(change).toList(), end);
    }
}
