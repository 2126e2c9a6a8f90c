package dev.taintd.store.jdbc;

import static java.util.Objects.requireNonNull;

import dev.taintd.json.Timestamps;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Times on their way to and from PostgreSQL, whatever zone the session has. */
public final class Sql {

    private Sql() {}

    public static OffsetDateTime time(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }

    public static Instant time(ResultSet row, String column) throws SQLException {
        return requireNonNull(optionalTime(row, column));
    }

    public static @Nullable Instant optionalTime(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    public static @Nullable String text(@Nullable Instant time) {
        return time == null ? null : Timestamps.format(time);
    }

    /** A parameter of type text[]: one value for each of the rows. */
    public static <R> Object array(List<R> rows, StatementBatch.Column<R> column) {
        return rows.stream().map(column::of).toArray(String[]::new);
    }
}
