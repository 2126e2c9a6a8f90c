package dev.taintd.housekeeping;

import dev.taintd.job.BackgroundJob;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Takes the lock from a replica that froze or was cut off in the middle of a round trip. PostgreSQL's idle timeout
 * only runs between round trips, and no other timeout ends a session that waits for the rest of one.
 */
@Component
class StalledWriters implements BackgroundJob {

    private static final Logger LOG = LoggerFactory.getLogger(StalledWriters.class);

    /** A locked row's xmax is the transaction that holds it. Ending the session rolls that back. */
    private static final String END_SESSION = """
            select pid, pg_terminate_backend(pid) from pg_stat_activity
            where backend_xid = (select xmax from feed) and usename = session_user
              and state = 'active' and wait_event_type = 'Client' and state_change < clock_timestamp() - interval '4s'
            """;

    private final JdbcTemplate jdbc;

    StalledWriters(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public Duration pass() {
        jdbc.query(END_SESSION, (row, index) -> row.getInt("pid"))
                .forEach(pid -> LOG.warn("Ended database session {}, whose replica stalled with the write lock", pid));
        return Duration.ofSeconds(2);
    }
}
