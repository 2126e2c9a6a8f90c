package dev.taintd.store.pod;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.json.Json;
import dev.taintd.model.Meta;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Ref;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.Head;
import dev.taintd.store.feed.Position;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.StatementBatch;
import dev.taintd.store.jdbc.Where;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;
import tools.jackson.core.JacksonException;

/** Reads and writes pods a {@link PodClass} at a time. Java handles each class once, and PostgreSQL each row. */
@Component
public class PodClassTable {

    private static final int CLASSES_PER_FETCH = 250;

    /** The time of binding is cut out of the status, as it would give every pod a class of its own. */
    private static final String FIND = """
            select node_name, namespace, spec::text collate "C",
                   replace(status::text, '"boundAt":' || (status -> 'boundAt')::text, '"boundAt":null') collate "C",
                   array_agg(uid), array_agg(name), array_agg(seq), array_agg(labels::text),
                   array_agg(ctid)::text, array_agg(xmin || '.' || seq)::text
            from pod %s and node_name is not null
            group by 1, 2, 3, 4
            """;

    private static final String UNCHANGED = """
            select count(*)
            from unnest(?::text[], ?::text[]) as class (addresses, versions),
                unnest(class.addresses::tid[], class.versions::text[]) as seen (address, version)
            join pod on pod.ctid = seen.address and pod.xmin || '.' || pod.seq = seen.version
            """;

    /**
     * Each member gets the next position as its version, and an event. The event's data must be what
     * {@link PodJson#eventData} makes. In the meta document the version comes before any text of a user's.
     */
    private static final String UPDATE = """
            with member as (
                select address, class.before + number as position, type, evict_at, ready, spec, status
                from unnest(?::text[], ?::bigint[], ?::text[], ?::timestamptz[], ?::boolean[],  ?::text[], ?::text[])
                         as class (addresses, before, type, evict_at, ready, spec, status),
                     unnest(class.addresses::tid[]) with ordinality as listed (address, number)
            ), changed as (
                update pod set evict_at = member.evict_at, ready = member.ready,
                    status = ('{"boundAt":' || (pod.status -> 'boundAt')::text || ',' || member.status || '}')::json,
                    meta = regexp_replace(pod.meta::text, '"version":"[0-9]+"', '"version":"' || position || '"')::json
                from member where pod.ctid = member.address
                returning position, type, namespace, name, node_name,
                    '{"pod":' || left(pod.meta::text, -1) || ',' || member.spec || ','
                    || substr(split_part(pod.status::text, ',', 1), 2) || ',' || member.status
                    || coalesce(',"owner":{"kind":' || to_json(owner_kind) || ',"name":' || to_json(owner_name)
                                || '},"slot":' || to_json(slot) || ',"replacements":' || replacements, '')
                    || '}}' as data
            )
            insert into event (position, time, type, subject, node, namespace, actor, data)
            select position, ?, type, namespace || '/' || name, node_name, namespace, ?, data::json from changed
            returning position, type, subject, node, namespace, data
            """;

    private final JdbcTemplate jdbc;

    PodClassTable(DataSource database) {
        this.jdbc = new JdbcTemplate(database);
        jdbc.setFetchSize(CLASSES_PER_FETCH);
    }

    /** The classes of the wanted pods that have a node. A class that cannot be read gets {@link PodClass#UNREADABLE}. */
    public void find(PodFilter filter, Consumer<PodClass> found) {
        Where where = filter.where();
        Map<String, Map<String, String>> labels = new HashMap<>();
        jdbc.query(
                FIND.formatted(where), (RowCallbackHandler) row -> found.accept(read(row, labels)), where.parameters());
    }

    public List<PodClass> find(PodFilter filter) {
        List<PodClass> classes = new ArrayList<>();
        find(filter, classes::add);
        return classes;
    }

    /** How many members of classes that were read in an earlier transaction are still as they were. */
    public int countUnchanged(List<PodClass> classes) {
        return requireNonNull(jdbc.queryForObject(
                UNCHANGED,
                Integer.class,
                column(classes, alike -> alike.rows().addresses()),
                column(classes, alike -> alike.rows().versions())));
    }

    /**
     * @param after the position just before the first of their events
     * @return the events, in order
     */
    public List<Event> update(List<PodClass.Update> updates, long after, Head head) {
        String[] positions = new String[updates.size()];
        long last = after;
        for (int index = 0; index < positions.length; index++) {
            positions[index] = Long.toString(last);
            last += updates.get(index).pods().members().size();
        }
        IdentityHashMap<PodSpec, String> specs = new IdentityHashMap<>();
        List<Event> events = new ArrayList<>(jdbc.query(
                UPDATE,
                (row, index) -> new Event(
                        Position.of(row.getLong(1), head.now(), head.origin()),
                        head.now(),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        Caller.SYSTEM.name(),
                        row.getString(6)),
                column(updates, update -> update.pods().rows().addresses()),
                positions,
                column(updates, update -> update.event().type()),
                column(updates, update -> Sql.text(update.status().evictAt())),
                column(updates, update -> Boolean.toString(update.status().available())),
                column(
                        updates,
                        update -> specs.computeIfAbsent(update.pods().sample().spec(), PodClassTable::members)),
                column(updates, update -> members(update.status())),
                Sql.time(head.now()),
                Caller.SYSTEM.name()));
        Assert.state(
                events.size() == last - after,
                "A pod has vanished under the lock, which would leave a gap in the feed");
        events.sort(Comparator.comparingLong(event -> event.position().number()));
        return events;
    }

    private static PodClass read(ResultSet row, Map<String, Map<String, String>> knownLabels) throws SQLException {
        Pod sample = sample(row);
        String[] uids = (String[]) row.getArray(5).getArray();
        String[] names = (String[]) row.getArray(6).getArray();
        Long[] seqs = (Long[]) row.getArray(7).getArray();
        @Nullable String[] labels = (String[]) row.getArray(8).getArray();
        int specCharacters = row.getString(3).length();
        List<StoredPod> members = new ArrayList<>(uids.length);
        for (int index = 0; index < uids.length; index++) {
            String text = requireNonNullElse(labels[index], "");
            Meta meta = new Meta(
                    names[index],
                    sample.namespace(),
                    uids[index],
                    "",
                    null,
                    knownLabels.computeIfAbsent(text, PodJson::labels),
                    Map.of(),
                    null,
                    List.of(),
                    null);
            members.add(new StoredPod(sample.withMeta(meta), seqs[index], text.length(), specCharacters));
        }
        return new PodClass(members, new PodClass.Rows(row.getString(9), row.getString(10)));
    }

    private static Pod sample(ResultSet row) throws SQLException {
        Meta meta = Meta.of(new Ref(row.getString(2), ""));
        try {
            Pod pod = PodJson.read(meta, row.getString(3), requireNonNullElse(row.getString(4), ""), null);
            return pod.withStatus(pod.status().withoutBoundAt());
        } catch (JacksonException unreadable) {
            return new Pod(
                    meta,
                    PodClass.UNREADABLE,
                    PodStatus.PENDING.bound(row.getString(1), List.of(), Instant.EPOCH),
                    null);
        }
    }

    private static String members(Object document) {
        return PodJson.members(Json.write(document));
    }

    private static <R> Object column(List<R> rows, StatementBatch.Column<R> column) {
        return rows.stream().map(column::of).toArray(String[]::new);
    }
}
