package dev.taintd.store;

import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** Statements that travel to PostgreSQL together, in one round trip, and run in order. */
final class Pipeline {

    /** Bounds what is held in memory at once, and how long one round trip takes. */
    private static final int MOST_ROWS = 1000;

    /** One value of a row, as text. */
    interface Column<R> {
        @Nullable
        String of(R row);
    }

    private final JdbcTemplate jdbc;
    private final List<String> statements = new ArrayList<>();
    private final List<Object> parameters = new ArrayList<>();
    private int rows;

    Pipeline(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    void add(String statement, Object... values) {
        statements.add(statement);
        parameters.addAll(Arrays.asList(values));
    }

    /** Adds a statement that unnests one text array for each column. */
    <R> void addRows(String statement, List<R> all, List<Column<R>> columns) {
        for (List<R> chunk : Chunks.of(all, MOST_ROWS)) {
            Object[] arrays = new Object[columns.size()];
            for (int column = 0; column < arrays.length; column++) {
                @Nullable String[] values = new String[chunk.size()];
                for (int row = 0; row < values.length; row++) {
                    values[row] = columns.get(column).of(chunk.get(row));
                }
                arrays[column] = values;
            }
            add(statement, arrays);
            rows += chunk.size();
            if (rows >= MOST_ROWS) {
                send();
            }
        }
    }

    void send() {
        if (!statements.isEmpty()) {
            jdbc.execute(String.join(";", statements), (PreparedStatement statement) -> {
                for (int index = 0; index < parameters.size(); index++) {
                    statement.setObject(index + 1, parameters.get(index));
                }
                return statement.execute();
            });
        }
        statements.clear();
        parameters.clear();
        rows = 0;
    }
}
