package dev.taintd.store.feed;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Times;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.StatementBatch;
import dev.taintd.store.schema.SchemaVersion;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.stereotype.Component;

/** The feed's counter row, which is also the write lock and the clock. */
@Component
public class FeedTable {

    private static final String HEAD =
            "select head, head_time, pruned, pruned_at, id_origin, schema_version, stalled_from, stalled_until, clock_timestamp() as now";

    private static final Duration LONG_TURN = Duration.ofMillis(500);

    /** However many long turns follow each other, a hold lapses no later than this after its expiry. */
    private static final Duration MAX_EXPIRY_DELAY = Duration.ofMinutes(1);

    private static final String STALL = """
            update feed set stalled_from = case when stalled_until > ? then stalled_from else ? end, stalled_until = ?
            """;

    /**
     * The idle timeout takes the lock from a replica that freezes while it holds it. The lane only looks rows up by
     * key, so its plans are pinned to indexes: one made while a table was small would scan it once it is large. The
     * clock is read outside the subquery, and so after the wait for the lock.
     */
    private static final String LOCK =
            """
            select set_config('idle_in_transaction_session_timeout', '4s', true), set_config('lock_timeout', '7s', true),
                   set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true),
                   set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                   set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true);
            """ + HEAD + ", " + Restores.IS_UNMARKED + " as restored from (select * from feed for update) locked";

    /**
     * A frozen replica's snapshot keeps dead versions of the counter row from being cleared, so it must end too. A slow
     * query ends before the socket's timeout, which would drop the connection and leave the query running.
     */
    private static final String SNAPSHOT = "set transaction isolation level repeatable read, read only;" + HEAD
            + ", set_config('idle_in_transaction_session_timeout', '2min', true)"
            + ", set_config('statement_timeout', '7s', true) from feed";

    private final JdbcTemplate jdbc;
    private final Clock clock;

    private final SchemaVersion schema;

    FeedTable(JdbcTemplate jdbc, ObjectProvider<Clock> clock, SchemaVersion schema) {
        this.schema = schema;
        this.jdbc = jdbc;
        this.clock = clock.getIfAvailable(() -> databaseTime -> databaseTime);
    }

    public Head head() {
        return readHead(HEAD + " from feed", this::head);
    }

    /**
     * Takes the one lock, until the transaction ends.
     *
     * @throws Restores.UnmarkedException if the database is another copy than the one that was last written to
     */
    public Head lock() {
        return readHead(LOCK, row -> {
            if (row.getBoolean("restored")) {
                throw new Restores.UnmarkedException();
            }
            return head(row);
        });
    }

    /** Makes the transaction that has just begun see one unchanging state. */
    public Head snapshot() {
        return readHead(SNAPSHOT, this::head);
    }

    /** Shows the database that a long transaction's replica is still at work. */
    public void keepAlive() {
        jdbc.execute("select");
    }

    public void moveHead(StatementBatch batch, Position head, Instant time) {
        batch.add("update feed set head = ?, head_time = ?", head.number(), Sql.time(time));
    }

    /** After a long turn, the renewals that waited behind it on any replica get time to arrive before holds lapse. */
    public void delayExpiryIfLong(Instant began, Duration took) {
        Instant ended = clock.now(began.plus(took));
        if (ended.isAfter(began.plus(LONG_TURN))) {
            Instant caughtUp = ended.plusSeconds(1).plus(took.dividedBy(4));
            jdbc.update(STALL, Sql.time(began), Sql.time(began), Sql.time(caughtUp));
        }
    }

    /** @param statements one query, or a statement and then a query */
    private Head readHead(String statements, ResultSetExtractor<Head> reader) {
        return requireNonNull(jdbc.execute(statements, (PreparedStatement statement) -> {
            statement.execute();
            if (statements.contains(";")) {
                statement.getMoreResults();
            }
            try (ResultSet row = statement.getResultSet()) {
                row.next();
                return reader.extractData(row);
            }
        }));
    }

    private Head head(ResultSet row) throws SQLException {
        schema.requireKnown(row.getLong("schema_version"));
        long origin = row.getLong("id_origin");
        Instant now = clock.now(Sql.time(row, "now"));
        Instant stalledUntil = Sql.optionalTime(row, "stalled_until");
        Instant expiryCutoff = stalledUntil == null || !stalledUntil.isAfter(now)
                ? now
                : Times.later(now.minus(MAX_EXPIRY_DELAY), Times.earlier(now, Sql.time(row, "stalled_from")));
        return new Head(
                Position.of(row.getLong("head"), Sql.time(row, "head_time"), origin),
                Position.of(row.getLong("pruned"), Sql.time(row, "pruned_at"), origin),
                origin,
                now,
                expiryCutoff);
    }
}
