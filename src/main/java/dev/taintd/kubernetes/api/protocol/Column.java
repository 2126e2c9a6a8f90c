package dev.taintd.kubernetes.api.protocol;

import dev.taintd.model.Meta;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A column of the table that {@code kubectl get} prints.
 *
 * @param wide shown only with {@code -o wide}
 * @param cell what it says of an item at a time
 */
public record Column<T>(String name, boolean wide, BiFunction<T, Instant, String> cell) {

    public static final String NONE = "<none>";

    private static final long MINUTE = 60;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;

    public static <T> Column<T> of(String name, Function<T, Object> cell) {
        return new Column<>(name, false, (item, now) -> orNone(cell.apply(item).toString()));
    }

    public static <T> Column<T> wide(String name, Function<T, Object> cell) {
        return new Column<>(name, true, of(name, cell).cell);
    }

    public static <T> Column<T> age(String name, Function<T, Meta> meta) {
        return new Column<>(name, false, (item, now) -> {
            Instant created = meta.apply(item).createdAt();
            return created == null
                    ? "<unknown>"
                    : span(Math.max(0, Duration.between(created, now).toSeconds()));
        });
    }

    /** A length of time as kubectl spells it: the longer, the coarser. */
    public static String span(long seconds) {
        if (seconds < 2 * MINUTE) {
            return seconds + "s";
        } else if (seconds < 3 * HOUR) {
            return seconds / MINUTE + "m" + (seconds < 10 * MINUTE ? part(seconds % MINUTE, "s") : "");
        } else if (seconds < 2 * DAY) {
            return seconds / HOUR + "h" + (seconds < 8 * HOUR ? part(seconds % HOUR / MINUTE, "m") : "");
        }
        return seconds / DAY + "d" + (seconds < 8 * DAY ? part(seconds % DAY / HOUR, "h") : "");
    }

    private static String part(long amount, String unit) {
        return amount == 0 ? "" : amount + unit;
    }

    private static String orNone(String text) {
        return text.isEmpty() ? NONE : text;
    }
}
