package dev.taintd.store.feed;

import dev.taintd.access.Caller;
import dev.taintd.store.jdbc.Sql;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * A restore or a failover may lose writes that callers have seen. So that their numbers are never handed out again, the
 * feed then jumps to the time in microseconds, which no earlier copy can have reached, and says so in an event.
 */
@Component
public class Restores {
    /** A turn found the database restored. Nothing may be written until {@link #mark} has run. */
    public static final class UnmarkedException extends DataAccessResourceFailureException {
        private static final long serialVersionUID = 1;

        UnmarkedException() {
            super("the database has just been restored");
        }
    }

    static final String IS_UNMARKED = "coalesce(home <> feed_home(), false)";

    private static final Logger LOG = LoggerFactory.getLogger(Restores.class);

    /** Of two replicas that notice at once, the second finds no row once it has the lock. */
    private static final String MARK = """
            with before as (select head from feed where %s for update),
            jumped as (
                update feed set home = feed_home(), head_time = greatest(head_time, ?),
                                head = greatest(before.head + 1, (extract(epoch from clock_timestamp()) * 1000000)::bigint)
                from before returning before.head as kept, feed.head, feed.head_time
            ),
            gap as (insert into feed_gap select head, head - kept - 1 from jumped)
            insert into event (position, time, type, subject, actor, data)
            select head, head_time, ?, 'feed', ?, json_build_object('keptThrough', kept::text) from jumped
            """.formatted(IS_UNMARKED);

    private final JdbcTemplate jdbc;
    private final FeedTable feed;

    Restores(JdbcTemplate jdbc, FeedTable feed) {
        this.jdbc = jdbc;
        this.feed = feed;
    }

    /** Outside a transaction. It only reads, unless there has been a restore since the last call on any replica. */
    public void mark() {
        if (Boolean.TRUE.equals(jdbc.queryForObject("select " + IS_UNMARKED + " from feed", Boolean.class))
                && jdbc.update(MARK, Sql.time(feed.head().now()), Event.RESTORED, Caller.SYSTEM.name()) > 0) {
            LOG.warn("The database was restored or has failed over; versions go on from a higher number");
        }
    }

    /** Says so if the server hides its timeline, as some hosted ones do. Neon has the functions, and always the same timeline. */
    public void warnIfBlind() {
        if (Boolean.TRUE.equals(jdbc.queryForObject(
                "select split_part(feed_home(), '/', 4) = '' or current_setting('neon.timeline_id', true) is not null",
                Boolean.class))) {
            LOG.warn(
                    "This server does not show its timeline, so taintd notices a restored dump, but no failover or recovery to a point in time."
                            + " After one of those, run: update feed set home = ''");
        }
    }

    public Gaps gaps() {
        return new Gaps(jdbc.query(
                "select position, skipped from feed_gap",
                (row, index) -> new Gaps.Gap(row.getLong(1), row.getLong(2))));
    }
}
