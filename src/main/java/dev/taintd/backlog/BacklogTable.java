package dev.taintd.backlog;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.support.DataAccessUtils;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Repository;

/** The follow-ups that are still to be done. A worker leases some, so that replicas share them and outlive each other. */
@Repository
class BacklogTable {

    /**
     * Subjects of one task that one change left behind.
     *
     * @param failed they are items that failed before, and are tried again
     */
    record Lease(String task, List<String> subjects, long position, boolean failed) {

        /** An item that has failed again must outlast the end of its lease. */
        Lease without(String item) {
            return failed
                    ? new Lease(
                            task,
                            subjects.stream()
                                    .filter(other -> !other.equals(item))
                                    .toList(),
                            position,
                            true)
                    : this;
        }

        private String[] subjectArray() {
            return subjects.toArray(String[]::new);
        }
    }

    private static final String ADD = """
            insert into backlog (task, subject, since, position, leased_until)
            select ?, unnest(?::text[]), ?, ?, clock_timestamp() + ? * interval '1ms'
            on conflict (task, subject, failed) do update set position = excluded.position
            """;

    private static final String ADD_FAILED = """
            insert into backlog (task, subject, since, position, failed, leased_until)
            values (?, ?, ?, ?, true, clock_timestamp() + interval '1min')
            on conflict (task, subject, failed) do update set leased_until = excluded.leased_until
            """;

    /** It never waits for a row, so it cannot deadlock with the write lane. */
    private static final String LEASE = """
            with free as (
                select task, subject, failed from backlog
                where leased_until < clock_timestamp() and (since, task, position, failed) = (
                    select since, task, position, failed from backlog where leased_until < clock_timestamp()
                    order by since, task, subject limit 1)
                order by subject limit ? for update skip locked
            ), leased as (
                update backlog set leased_until = clock_timestamp() + interval '3s'
                from free where (backlog.task, backlog.subject, backlog.failed) = (free.task, free.subject, free.failed)
                returning backlog.*
            )
            select task, array_agg(subject order by subject), position, failed from leased group by task, position, failed
            """;

    private static final String RENEW = """
            update backlog set leased_until = clock_timestamp() + interval '3s'
            where task = ? and subject = any (?) and failed = ?
            """;

    /** A subject that a later change has claimed meanwhile stays, for that change. */
    private static final String FINISH = """
            with lease (task, subject, position, failed) as (select ?::text, unnest(?::text[]), ?::bigint, ?::boolean),
            done as (
                delete from backlog b using lease
                where (b.task, b.subject, b.failed, b.position) = (lease.task, lease.subject, lease.failed, lease.position)
            )
            update backlog b set since = lease.position + 1, leased_until = '-infinity' from lease
            where (b.task, b.subject, b.failed) = (lease.task, lease.subject, lease.failed) and b.position > lease.position
            """;

    private final JdbcTemplate jdbc;

    BacklogTable(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * In the write lane only, like all that changes rows but {@link #lease}.
     *
     * @param delay nobody can lease the new rows for this long
     */
    void add(String task, List<String> subjects, long position, Duration delay) {
        jdbc.update(ADD, task, subjects.toArray(String[]::new), position, position, delay.toMillis());
    }

    /** Nobody can lease it for a minute. */
    void addFailed(String task, String item, long position) {
        jdbc.update(ADD_FAILED, task, item, position, position);
    }

    @Nullable
    Lease lease(int limit) {
        return DataAccessUtils.singleResult(jdbc.query(
                LEASE,
                (row, index) -> new Lease(
                        row.getString(1),
                        List.of((String[]) row.getArray(2).getArray()),
                        row.getLong(3),
                        row.getBoolean(4)),
                limit));
    }

    void renew(Lease lease) {
        jdbc.update(RENEW, lease.task, lease.subjectArray(), lease.failed);
    }

    void finish(Lease lease) {
        jdbc.update(FINISH, lease.task, lease.subjectArray(), lease.position, lease.failed);
    }

    /** Whether a change up to this position still waits. */
    boolean anyThrough(long position) {
        return Boolean.TRUE.equals(
                jdbc.queryForObject("select min(since) <= ? from backlog where not failed", Boolean.class, position));
    }

    List<String> subjectsOf(String task) {
        return jdbc.query(
                "select subject from backlog where task = ? and not failed", (row, index) -> row.getString(1), task);
    }

    long countFailed() {
        return requireNonNull(jdbc.queryForObject("select count(*) from backlog where failed", Long.class));
    }
}
