package dev.taintd.store.pod;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.LabelSelector;
import dev.taintd.model.Owner;
import dev.taintd.model.Phase;
import dev.taintd.model.Pod;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.Where;
import java.sql.ResultSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Searches the stored pods. A search sees only what is in the database, so inside the write lane it belongs at the
 * start of a turn of its own ({@link Store#writeAlone}), where the draft holds no other command's changes.
 */
@Component
public class PodQueries {

    /**
     * The start of what a search finds: up to its limit, or as much as the heap should hold at once.
     *
     * @param more whether others follow
     */
    public record Found(List<StoredPod> pods, boolean more) {

        public StoredPod last() {
            return pods.get(pods.size() - 1);
        }
    }

    /** Where a page of pods in name order ends. */
    public record NameKey(String namespace, String name, long seq) {

        public static NameKey of(StoredPod last) {
            return new NameKey(last.pod().namespace(), last.pod().name(), last.seq());
        }
    }

    /** Where a page of pods in deadline order ends. */
    public record DeadlineKey(Instant evictAt, String uid) {

        public static final DeadlineKey START = new DeadlineKey(Instant.EPOCH, "");

        public static DeadlineKey of(Pod last) {
            return new DeadlineKey(requireNonNull(last.status().evictAt()), last.uid());
        }
    }

    /** What a controller needs to know of a pod that it made. */
    public record Owned(
            String uid,
            String slot,
            int replacements,
            Instant createdAt,
            @Nullable Instant evictedAt,
            boolean finished) {}

    /** How many live pods of one owner, or of none, a selector picks. */
    public record Census(@Nullable Owner owner, int bound) {}

    /** @param overdue past their deadline and not evicted yet */
    public record Totals(long pending, long countingDown, long overdue, long stopping) {}

    private static final int PAGE_OF_ALL = 5000;
    private static final long MAX_PAGE_BYTES = 16 << 20;

    /** Ends with the pod that passes the size, so that even the largest one is found. */
    private static final String PAGE = """
            select %1$s, more from (
                select *, sum(bytes) over so_far as bytes_so_far, lead(true, 1, false) over so_far as more
                from (select * from pod %2$s order by %3$s limit %4$s + 1) wanted
                window so_far as (order by %3$s rows unbounded preceding)
            ) sized where bytes_so_far - bytes < %5$s order by %3$s limit %4$s
            """;

    private final JdbcTemplate jdbc;

    PodQueries(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    public Found byName(PodFilter filter, @Nullable NameKey after, int limit) {
        Where where = filter.where();
        if (after != null) {
            where.and(
                    "(namespace, name) >= (?, ?) and (namespace, name, seq) > (?, ?, ?)",
                    after.namespace(),
                    after.name(),
                    after.namespace(),
                    after.name(),
                    after.seq());
        }
        return select(where, "namespace, name, seq", limit);
    }

    /** Every page, for a command whose draft has to hold them all. */
    public List<Pod> all(DraftPods draft, PodFilter filter) {
        List<Pod> all = new ArrayList<>();
        Found page = null;
        do {
            page = byName(filter, page == null ? null : NameKey.of(page.last()), PAGE_OF_ALL);
            all.addAll(draft.adopt(page.pods()));
        } while (page.more());
        return all;
    }

    public Found byDeadline(PodFilter filter, DeadlineKey after, int limit) {
        return select(
                filter.where()
                        .and(
                                "evict_at is not null and (evict_at, uid) > (?, ?)",
                                Sql.time(after.evictAt()),
                                after.uid()),
                "evict_at, uid",
                limit);
    }

    public Found due(Instant now, DeadlineKey after, int limit) {
        Where where = new Where()
                .and(
                        "evict_at <= ? and (evict_at, uid) > (?, ?)",
                        Sql.time(now),
                        Sql.time(after.evictAt()),
                        after.uid());
        return select(where, "evict_at, uid", limit);
    }

    public Optional<Instant> nextDeadline(DeadlineKey after) {
        return jdbc
                .query(
                        "select evict_at from pod where evict_at is not null and (evict_at, uid) > (?, ?) order by evict_at, uid limit 1",
                        (row, index) -> Sql.time(row, "evict_at"),
                        Sql.time(after.evictAt()),
                        after.uid())
                .stream()
                .findFirst();
    }

    public Found pastStopTimeout(Instant now, int limit) {
        return select(new Where().and("stop_by <= ?", Sql.time(now)), "stop_by", limit);
    }

    /** Those of these nodes on which some pod is stopping. */
    public List<String> withStoppingPods(List<String> nodes) {
        Where where = new Where().and("stop_by is not null").in("node_name", nodes);
        return jdbc.query(
                "select distinct node_name from pod" + where, (row, index) -> row.getString(1), where.parameters());
    }

    /** The most important first, and the oldest among equals. */
    public Found pending(int abovePriority, @Nullable StoredPod after, int limit) {
        Where where = new Where().and("phase = 'Pending' and priority >= ?", abovePriority);
        if (after != null) {
            int priority = after.pod().spec().rank();
            where.and("priority <= ? and (priority < ? or seq > ?)", priority, priority, after.seq());
        }
        return select(where, "priority desc, seq", limit);
    }

    /** An owner's live pods, and those that ended since the given time, oldest first. */
    public List<Owned> ownedBy(String namespace, Owner owner, Instant endedAfter) {
        String select = """
                select uid, slot, replacements, meta ->> 'createdAt' as created_at, evicted_at, phase, seq from pod
                where namespace = ? and owner_kind = ? and owner_name = ? and
                """;
        String kind = owner.kind().name();
        return jdbc.query(
                select + "ended_at is null union all " + select + "ended_at >= ? order by seq",
                (row, index) -> new Owned(
                        row.getString("uid"),
                        row.getString("slot"),
                        row.getInt("replacements"),
                        Instant.parse(row.getString("created_at")),
                        Sql.optionalTime(row, "evicted_at"),
                        row.getString("phase").equals(Phase.Finished.name())),
                namespace,
                kind,
                owner.name(),
                namespace,
                kind,
                owner.name(),
                Sql.time(endedAfter));
    }

    /** Counts as the draft sees the pods, its own changes included, so it is safe in any turn. */
    public List<Census> census(DraftPods draft, String namespace, LabelSelector selector) {
        Where where = new Where()
                .equal("namespace", namespace)
                .and("ended_at is null and uid <> all (?)", (Object)
                        draft.changedUids().toArray(String[]::new))
                .labels(selector.requirements());
        List<Census> census = new ArrayList<>(jdbc.query(
                "select owner_kind, owner_name, count(*) filter (where phase = 'Bound') from pod" + where
                        + "group by 1, 2",
                (row, index) -> new Census(
                        row.getString(1) == null
                                ? null
                                : new Owner(Owner.Kind.valueOf(row.getString(1)), row.getString(2)),
                        row.getInt(3)),
                where.parameters()));
        for (Pod pod : draft.changed()) {
            if (pod.live()
                    && pod.namespace().equals(namespace)
                    && selector.matches(pod.meta().labels())) {
                census.add(new Census(
                        pod.ownership() == null ? null : pod.ownership().owner(), pod.bound() ? 1 : 0));
            }
        }
        return census;
    }

    public Totals totals(Instant overdueBefore) {
        return requireNonNull(jdbc.queryForObject(
                """
                select (select count(*) from pod where phase = 'Pending'), (select count(*) from pod where evict_at is not null),
                       (select count(*) from pod where evict_at <= ?), (select count(*) from pod where stop_by is not null)
                """,
                (row, index) -> new Totals(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4)),
                Sql.time(overdueBefore)));
    }

    private Found select(Where where, String order, int limit) {
        return requireNonNull(jdbc.query(
                PAGE.formatted(StoredPod.COLUMNS, where, order, limit, MAX_PAGE_BYTES),
                (ResultSet rows) -> {
                    List<StoredPod> pods = new ArrayList<>();
                    boolean more = false;
                    while (rows.next()) {
                        pods.add(StoredPod.read(rows));
                        more = rows.getBoolean("more");
                    }
                    return new Found(pods, more);
                },
                where.parameters()));
    }
}
