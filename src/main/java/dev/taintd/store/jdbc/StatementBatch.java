package dev.taintd.store.jdbc;

import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** Statements that travel to PostgreSQL together, in one round trip, and run in order. */
public final class StatementBatch {

    /** Bounds one round trip. A larger buffer would be a humongous object to G1, and set off a marking cycle each time. */
    private static final int MAX_CHARACTERS = 1 << 18;

    /** One value of a row, as text. */
    public interface Column<R> {
        @Nullable
        String of(R row);
    }

    private final JdbcTemplate jdbc;
    private final List<String> statements = new ArrayList<>();
    private final List<Object> parameters = new ArrayList<>();
    private long characters;

    public StatementBatch(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    public void add(String statement, Object... values) {
        statements.add(statement);
        parameters.addAll(Arrays.asList(values));
    }

    /** Adds a statement that unnests one text array for each column, as often as the rows need. */
    public <R> void addRows(String statement, Stream<R> rows, List<Column<R>> columns) {
        List<@Nullable String[]> waiting = new ArrayList<>();
        rows.forEachOrdered(row -> {
            waiting.add(serialize(row, columns));
            if (characters >= MAX_CHARACTERS) {
                add(statement, byColumn(waiting));
                waiting.clear();
                send();
            }
        });
        if (!waiting.isEmpty()) {
            add(statement, byColumn(waiting));
        }
    }

    public void send() {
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
        characters = 0;
    }

    private <R> @Nullable String[] serialize(R row, List<Column<R>> columns) {
        @Nullable String[] values = new String[columns.size()];
        for (int column = 0; column < values.length; column++) {
            String value = columns.get(column).of(row);
            values[column] = value;
            characters += value == null ? 0 : value.length();
        }
        return values;
    }

    private static Object[] byColumn(List<@Nullable String[]> rows) {
        Object[] arrays = new Object[rows.get(0).length];
        for (int column = 0; column < arrays.length; column++) {
            @Nullable String[] values = new String[rows.size()];
            for (int row = 0; row < values.length; row++) {
                values[row] = rows.get(row)[column];
            }
            arrays[column] = values;
        }
        return arrays;
    }
}
