package dev.taintd.store.pod;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Owner;
import dev.taintd.model.Phase;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Times;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.Where;
import java.sql.ResultSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.support.DataAccessUtils;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;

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

    /** A pod's place in the order of creation. */
    public record AgeKey(long seq, String uid) {}

    public record Keys(List<AgeKey> keys, boolean more) {}

    /** A pod's place in the order of deadlines. */
    public record DeadlineKey(Instant evictAt, String uid) {

        public static final DeadlineKey START = new DeadlineKey(Instant.EPOCH, "");
        public static final DeadlineKey END = new DeadlineKey(Times.LAST, "");

        public static DeadlineKey of(Pod last) {
            return new DeadlineKey(requireNonNull(last.status().evictAt()), last.uid());
        }
    }

    /**
     * What a controller needs to know of a pod that it made.
     *
     * @param createdAt known only for an evicted pod
     */
    public record Owned(
            String uid,
            String slot,
            int replacements,
            @Nullable Instant createdAt,
            @Nullable Instant vacatedAt,
            boolean finished) {}

    private static final int PAGE_OF_ALL = 5000;
    private static final long MAX_PAGE_BYTES = 8 << 20;
    private static final Logger LOG = LoggerFactory.getLogger(PodQueries.class);

    /** Ends with the pod that passes the size, so that even the largest one is found. */
    private static final String PAGE = """
            select %1$s, more from (
                select *, sum(bytes) over so_far as bytes_so_far, lead(true, 1, false) over so_far as more
                from (select %6$s from pod %2$s order by %3$s limit %4$s + 1) wanted
                window so_far as (order by %3$s rows unbounded preceding)
            ) sized where bytes_so_far - bytes < %5$s order by %3$s limit %4$s
            """;

    private static final String FIT = """
            with own as (select uid, namespace, group_name, bytes from pod %3$s limit %1$s + 1)
            select count(*) <= %1$s and coalesce(sum(bytes), 0) <= %2$s from (
                select uid, bytes from own
                union (select uid, bytes
                       from (select distinct namespace, group_name from own where group_name is not null) touched
                       join pod using (namespace, group_name) where phase = 'Bound' limit %1$s + 1)
            ) wanted
            """;

    /** It stops counting at the limit, so the last group that it names may be the one that passes it. */
    private static final String GROUPS_THAT_FIT = """
            select distinct namespace, group_name from (
                select namespace, group_name, sum(bytes) over (rows unbounded preceding) - bytes as bytes_before
                from (select namespace, group_name, bytes from pod %3$s order by 1, 2 limit %1$s) members
            ) sized where bytes_before < %2$s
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

    /** Never in the write lane. */
    public List<Ref> names(PodFilter filter) {
        Where where = filter.where();
        return jdbc.query(
                "select namespace, name from pod" + where,
                (row, index) -> new Ref(row.getString(1), row.getString(2)),
                where.parameters());
    }

    /** As many as one turn should load, oldest first. */
    public Keys byAge(PodFilter filter, long after, int limit) {
        Where where = filter.where().and("seq > ?", after);
        return requireNonNull(jdbc.query(
                PAGE.formatted("seq, uid", where, "seq", limit, MAX_PAGE_BYTES / 2, "seq, uid, bytes"),
                (ResultSet rows) -> {
                    List<AgeKey> keys = new ArrayList<>();
                    boolean more = false;
                    while (rows.next()) {
                        keys.add(new AgeKey(rows.getLong("seq"), rows.getString("uid")));
                        more = rows.getBoolean("more");
                    }
                    return new Keys(keys, more);
                },
                where.parameters()));
    }

    /** Whether these pods and the other members of their groups are at most so many, and small enough for one turn. */
    public boolean fitWithTheirGroups(PodFilter filter, int maxPods) {
        Where where = filter.where();
        return Boolean.TRUE.equals(jdbc.queryForObject(
                FIT.formatted(maxPods, MAX_PAGE_BYTES / 2, where), Boolean.class, where.parameters()));
    }

    /** The first of these groups whose bound members fit in one turn together; at least one. */
    public List<Ref> groupsThatFit(List<Ref> groups, int maxPods) {
        Where where = PodFilter.boundIn(groups.subList(0, Math.min(groups.size(), maxPods)))
                .where();
        return jdbc.query(
                GROUPS_THAT_FIT.formatted(maxPods, MAX_PAGE_BYTES / 2, where),
                (row, index) -> new Ref(row.getString(1), row.getString(2)),
                where.parameters());
    }

    /** @param filter must be one of pods that are {@link PodFilter#countingDown counting down} */
    public Found byDeadline(PodFilter filter, DeadlineKey after, int limit) {
        return select(
                filter.where().and("(evict_at, uid) > (?, ?)", Sql.time(after.evictAt()), after.uid()),
                "evict_at, uid",
                limit);
    }

    /** Keys alone, so that a row which cannot be read hides no other. */
    public List<DeadlineKey> due(Instant now, DeadlineKey after, DeadlineKey through, int limit) {
        return keys(
                new Where()
                        .and(
                                "evict_at <= ? and (evict_at, uid) <= (?, ?)",
                                Sql.time(now),
                                Sql.time(through.evictAt()),
                                through.uid()),
                "evict_at",
                after,
                limit);
    }

    /** The mirrored pods that their sources may end. */
    public List<DeadlineKey> handedOver(Instant now, DeadlineKey after, int limit) {
        return keys(
                new Where().and("evict_at <= ? and not ready and status ->> 'heldBy' = 'Source'", Sql.time(now)),
                "evict_at",
                after,
                limit);
    }

    public @Nullable Instant nextDeadline(Instant after) {
        return next("evict_at", after);
    }

    public List<DeadlineKey> pastStopTimeout(Instant now, DeadlineKey after, int limit) {
        return keys(new Where().and("stop_by <= ?", Sql.time(now)), "stop_by", after, limit);
    }

    public @Nullable Instant nextStopTimeout(Instant after) {
        return next("stop_by", after);
    }

    /** Without mirrored pods. */
    public List<DeadlineKey> stoppingOn(List<String> nodes, DeadlineKey after, int limit) {
        return keys(
                new Where().in("node_name", nodes).and("stop_by < ?", Sql.time(Times.LAST)), "stop_by", after, limit);
    }

    /** The most important first, and the oldest among equals. A row that cannot be read is passed over. */
    public Found pending(int abovePriority, @Nullable StoredPod after, int limit) {
        Where where = new Where().and("phase = 'Pending' and priority >= ?", abovePriority);
        if (after != null) {
            int priority = after.pod().spec().rank();
            where.and("priority <= ? and (priority < ? or seq > ?)", priority, priority, after.seq());
        }
        return select(
                where, "priority desc, seq", limit, failure -> LOG.error("A pending pod cannot be read", failure));
    }

    /** An owner's live pods, and those that ended since the given time, oldest first. */
    public List<Owned> ownedBy(String namespace, Owner owner, Instant endedAfter) {
        String select = """
                select uid, slot, replacements, vacated_at, phase, seq,
                       case when vacated_at is not null then (meta ->> 'createdAt')::timestamptz end as created_at
                from pod, coalesce(evicted_at, case when phase = 'Finished' and owner_kind = 'Job'
                                                     and status ->> 'exitCode' <> '0' then ended_at end) as vacated_at
                where namespace = ? and owner_kind = ? and owner_name = ? and
                """;
        String kind = owner.kind().name();
        return jdbc.query(
                select + "ended_at is null union all " + select + "ended_at >= ? order by seq",
                (row, index) -> new Owned(
                        row.getString("uid"),
                        row.getString("slot"),
                        row.getInt("replacements"),
                        Sql.optionalTime(row, "created_at"),
                        Sql.optionalTime(row, "vacated_at"),
                        row.getString("phase").equals(Phase.Finished.name())),
                namespace,
                kind,
                owner.name(),
                namespace,
                kind,
                owner.name(),
                Sql.time(endedAfter));
    }

    /** Jobs' pods that were evicted since this time, and whose replacements have no node yet. */
    public Found awaitingReplacement(Instant since, int limit) {
        Where where = new Where()
                .and(
                        "owner_kind = 'Job' and evicted_at > ? and (ended_at > ? or stop_by is not null)",
                        Sql.time(since),
                        Sql.time(since))
                .and("""
                not exists (select from pod later
                            where (later.namespace, later.owner_kind, later.owner_name, later.slot)
                                = (pod.namespace, pod.owner_kind, pod.owner_name, pod.slot)
                              and later.seq > pod.seq and later.phase <> 'Pending')
                """);
        return select(where, "seq", limit);
    }

    /** Whether a pod was made for this owner after this position of the feed. */
    public boolean hasNewPods(String namespace, Owner owner, long position) {
        return Boolean.TRUE.equals(jdbc.queryForObject(
                "select max(seq) > ? from pod where namespace = ? and owner_kind = ? and owner_name = ?",
                Boolean.class,
                position,
                namespace,
                owner.kind().name(),
                owner.name()));
    }

    /** Not min(), for which PostgreSQL reads every row while its statistics still say that there are none. */
    private @Nullable Instant next(String column, Instant after) {
        return DataAccessUtils.singleResult(jdbc.query(
                "select %1$s from pod where %1$s > ? order by 1 limit 1".formatted(column),
                (row, index) -> Sql.time(row, column),
                Sql.time(after)));
    }

    /** As many as one turn should load. */
    private List<DeadlineKey> keys(Where where, String column, DeadlineKey after, int limit) {
        where.and(
                "%1$s is not null and (%1$s, uid) > (?, ?)".formatted(column), Sql.time(after.evictAt()), after.uid());
        String key = column + ", uid";
        return jdbc.query(
                PAGE.formatted(key, where, key, limit, MAX_PAGE_BYTES / 2, key + ", bytes"),
                (row, index) -> new DeadlineKey(Sql.time(row, column), row.getString("uid")),
                where.parameters());
    }

    private Found select(Where where, String order, int limit) {
        return select(where, order, limit, unreadable -> {
            throw unreadable;
        });
    }

    private Found select(Where where, String order, int limit, Consumer<JacksonException> unreadable) {
        return requireNonNull(jdbc.query(
                PAGE.formatted(StoredPod.COLUMNS, where, order, limit, MAX_PAGE_BYTES, "*"),
                (ResultSet rows) -> {
                    List<StoredPod> pods = new ArrayList<>();
                    boolean more = false;
                    while (rows.next()) {
                        try {
                            pods.add(StoredPod.read(rows));
                        } catch (JacksonException failure) {
                            unreadable.accept(failure);
                        }
                        more = rows.getBoolean("more");
                    }
                    return new Found(pods, more && !pods.isEmpty());
                },
                where.parameters()));
    }
}
