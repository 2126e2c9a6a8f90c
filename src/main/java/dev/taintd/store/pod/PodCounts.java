package dev.taintd.store.pod;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Owner;
import dev.taintd.model.Pod;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.Where;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;

/** Counts the stored pods, without loading any. */
@Component
public class PodCounts {

    /** The live pods that have these labels and this owner, or none. */
    public record Census(
            Map<String, String> labels, @Nullable Owner owner, int bound, int healthy) {}

    /** @param overdue past their deadline and not evicted yet */
    public record Totals(long pending, long countingDown, long overdue, long stopping) {}

    private static final String CENSUS = """
            select (select jsonb_object_agg(key, value) from jsonb_each(labels) where key = any (?)),
                   owner_kind, owner_name, sum(bound), sum(healthy)
            from (
                select labels, owner_kind, owner_name, count(*) filter (where phase = 'Bound') as bound,
                       count(*) filter (where phase = 'Bound' and ready) as healthy
                from pod where namespace = ? and ended_at is null and uid not in (select unnest(?::text[]))
                group by 1, 2, 3
            ) alike
            group by 1, 2, 3
            """;

    private final JdbcTemplate jdbc;

    PodCounts(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    public long count(PodFilter filter) {
        Where where = filter.where();
        return requireNonNull(jdbc.queryForObject("select count(*) from pod" + where, Long.class, where.parameters()));
    }

    /**
     * Counts as the draft sees the pods, its own changes included, so it is safe in any turn.
     *
     * @param keys the labels that matter
     */
    public List<Census> census(DraftPods draft, String namespace, Set<String> keys) {
        List<Census> census = new ArrayList<>();
        if (draft.hasDatabase()) {
            jdbc.query(
                    CENSUS,
                    (RowCallbackHandler) row -> census.add(new Census(
                            PodJson.labels(requireNonNullElse(row.getString(1), "")),
                            row.getString(2) == null
                                    ? null
                                    : new Owner(Owner.Kind.valueOf(row.getString(2)), row.getString(3)),
                            row.getInt(4),
                            row.getInt(5))),
                    keys.toArray(String[]::new),
                    namespace,
                    draft.changedUids().toArray(String[]::new));
        }
        for (Pod pod : draft.changed()) {
            if (pod.live() && pod.namespace().equals(namespace)) {
                census.add(new Census(
                        pod.meta().labels(),
                        pod.ownership() == null ? null : pod.ownership().owner(),
                        pod.bound() ? 1 : 0,
                        pod.healthy() ? 1 : 0));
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
}
