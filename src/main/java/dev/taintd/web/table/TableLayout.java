package dev.taintd.web.table;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns in which one sort of item is shown. As a bean, it makes every list of them answer with a table. */
public record TableLayout<T>(Class<T> type, List<Column<T>> columns) {

    public interface Cell<T> {
        @Nullable
        Object of(T item);
    }

    public record Column<T>(String name, Cell<T> cell) {}

    public static <T> TableLayout<T> of(Class<T> type) {
        return new TableLayout<>(type, List.of());
    }

    public TableLayout<T> with(String name, Cell<T> cell) {
        return new TableLayout<>(
                type,
                Stream.concat(columns.stream(), Stream.of(new Column<>(name, cell)))
                        .toList());
    }

    List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    List<String> row(Object item) {
        return columns.stream()
                .map(column -> text(column.cell().of(type.cast(item))))
                .toList();
    }

    private static String text(@Nullable Object value) {
        return value instanceof Instant time
                ? time.truncatedTo(ChronoUnit.SECONDS).toString()
                : Objects.toString(value, "");
    }
}
