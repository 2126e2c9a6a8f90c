package dev.taintd.health;

import static java.util.Objects.requireNonNull;

import dev.taintd.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;

/** When each node was last heard, and since when taintd has been listening. Neither goes through the lane or the feed. */
@Component
class HeartbeatTable {

    /** @param lasted the last time that some replica was known to be listening */
    record ServicePeriod(Instant began, Instant lasted, Instant lastBlackout) {}

    private final JdbcTemplate jdbc;

    HeartbeatTable(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** In name order, so that two batches cannot deadlock. */
    void heard(Set<String> nodes, Instant now) {
        jdbc.update("""
                insert into heartbeat (node, heard_at) select node, ? from unnest(?::text[]) as node order by node
                on conflict (node) do update set heard_at = greatest(heartbeat.heard_at, excluded.heard_at)
                """, Sql.time(now), nodes.toArray(String[]::new));
    }

    Map<String, Instant> lastHeard(List<String> nodes) {
        return read("node = any (?)", nodes.toArray(String[]::new));
    }

    Map<String, Instant> notHeardSince(Instant time) {
        return read("heard_at <= ?", Sql.time(time));
    }

    /** @return whether there may be more */
    boolean forgetDeletedNodes() {
        return jdbc.update("""
                delete from heartbeat where node = any (array(
                    select node from heartbeat where not exists (select from node where name = heartbeat.node)
                    limit 2000 for update skip locked))
                """) > 0;
    }

    /** Extends the period, or begins a new one if nobody has for too long. */
    void listening(Instant now, Duration outageAfter) {
        jdbc.update(
                "update service_period set began = case when lasted < ? then ? else began end, lasted = greatest(lasted, ?)",
                Sql.time(now.minus(outageAfter)),
                Sql.time(now),
                Sql.time(now));
    }

    void blackout(Instant now) {
        jdbc.update("update service_period set last_blackout = greatest(last_blackout, ?)", Sql.time(now));
    }

    ServicePeriod period() {
        return requireNonNull(jdbc.queryForObject(
                "select * from service_period",
                (row, index) -> new ServicePeriod(
                        Sql.time(row, "began"), Sql.time(row, "lasted"), Sql.time(row, "last_blackout"))));
    }

    private Map<String, Instant> read(String condition, Object value) {
        Map<String, Instant> heard = new HashMap<>();
        jdbc.query(
                "select node, heard_at from heartbeat where " + condition,
                (RowCallbackHandler) row -> heard.put(row.getString("node"), Sql.time(row, "heard_at")),
                value);
        return heard;
    }
}
