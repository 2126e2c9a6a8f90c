package dev.taintd.job;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Repository;

/** The follow-ups that are still to be done. A worker leases some, so that replicas share them and outlive each other. */
@Repository
class BacklogTable {
    /** Subjects of one task that one change left behind. */
    record Lease(String task, List<String> subjects, long position) {}

    private static final String ADD = """
            insert into backlog (task, subject, since, position) select ?, unnest(?::text[]), ?, ?
            on conflict (task, subject) do update set position = excluded.position
            """;

    /** It never waits for a row, so it cannot deadlock with the write lane. */
    private static final String LEASE = """
            with free as (
                select task, subject from backlog
                where leased_until < clock_timestamp() and (since, task, position) = (
                    select since, task, position from backlog where leased_until < clock_timestamp()
                    order by since, task, subject limit 1)
                order by subject limit ? for update skip locked
            )
            update backlog set leased_until = clock_timestamp() + interval '3s'
            from free where (backlog.task, backlog.subject) = (free.task, free.subject)
            returning backlog.task, backlog.subject, backlog.position
            """;

    private static final String RENEW = """
            update backlog set leased_until = clock_timestamp() + interval '3s' where task = ? and subject = any (?)
            """;

    /** A subject that a later change has claimed meanwhile stays, for that change. */
    private static final String FINISH = """
            delete from backlog where task = ? and subject = any (?) and position = ?;
            update backlog set since = ? + 1, leased_until = '-infinity' where task = ? and subject = any (?) and position > ?
            """;

    private final JdbcTemplate jdbc;

    BacklogTable(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    void add(String task, List<String> subjects, long position) {
        jdbc.update(ADD, task, subjects.toArray(String[]::new), position, position);
    }

    @Nullable
    Lease lease(int limit) {
        return jdbc
                .query(
                        LEASE,
                        (row, index) -> new Lease(row.getString(1), List.of(row.getString(2)), row.getLong(3)),
                        limit)
                .stream()
                .reduce((one, other) -> new Lease(
                        one.task,
                        Stream.concat(one.subjects.stream(), other.subjects.stream())
                                .toList(),
                        one.position))
                .orElse(null);
    }

    /** In the write lane only, like {@link #add} and {@link #finish}. */
    void renew(Lease lease) {
        jdbc.update(RENEW, lease.task, lease.subjects.toArray(String[]::new));
    }

    void finish(Lease lease) {
        String[] subjects = lease.subjects.toArray(String[]::new);
        jdbc.update(FINISH, lease.task, subjects, lease.position, lease.position, lease.task, subjects, lease.position);
    }

    /** Whether a change up to this position still waits. */
    boolean anyThrough(long position) {
        return Boolean.TRUE.equals(jdbc.queryForObject("select min(since) <= ? from backlog", Boolean.class, position));
    }
}
