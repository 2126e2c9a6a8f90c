package dev.taintd.alert;

import dev.taintd.job.BackgroundJob;
import dev.taintd.store.Store;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.StatementBatch;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Repository;

/** Keeps what has been {@link Heard} of each alert for a day, by its holder. */
@Repository
class AlertTable implements BackgroundJob {

    private static final Duration KEPT_FOR = Duration.ofDays(1);
    private static final int PRUNED_AT_ONCE = 2000;

    private static final String SAVE = """
            insert into alert select * from unnest(?::text[], ?::timestamptz[], ?::timestamptz[], ?::timestamptz[])
            on conflict (holder) do update
            set starts_at = excluded.starts_at, ended_at = excluded.ended_at, heard_at = excluded.heard_at
            """;

    private static final List<StatementBatch.Column<Map.Entry<String, Heard>>> COLUMNS = List.of(
            Map.Entry::getKey,
            row -> Sql.text(row.getValue().startsAt()),
            row -> Sql.text(row.getValue().endedAt()),
            row -> Sql.text(row.getValue().heardAt()));

    private final JdbcTemplate jdbc;
    private final Store store;

    AlertTable(JdbcTemplate jdbc, Store store) {
        this.jdbc = jdbc;
        this.store = store;
    }

    Map<String, Heard> find(List<String> holders) {
        Map<String, Heard> found = new HashMap<>();
        if (!holders.isEmpty()) {
            jdbc.query(
                    "select * from alert where holder = any (?::text[])",
                    (RowCallbackHandler) row -> found.put(
                            row.getString("holder"),
                            new Heard(
                                    Sql.time(row, "starts_at"),
                                    Sql.optionalTime(row, "ended_at"),
                                    Sql.time(row, "heard_at"))),
                    (Object) holders.toArray(String[]::new));
        }
        return found;
    }

    void save(Map<String, Heard> news) {
        StatementBatch batch = new StatementBatch(jdbc);
        batch.addRows(SAVE, news.entrySet().stream(), COLUMNS);
        batch.send();
    }

    @Override
    public Duration pass() {
        int pruned = jdbc.update(
                "delete from alert where holder = any (array(select holder from alert where heard_at < ? limit ? for update skip locked))",
                Sql.time(store.now().minus(KEPT_FOR)),
                PRUNED_AT_ONCE);
        return pruned == PRUNED_AT_ONCE ? AT_ONCE : IDLE;
    }
}
