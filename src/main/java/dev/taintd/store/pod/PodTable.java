package dev.taintd.store.pod;

import static java.util.Objects.requireNonNull;

import dev.taintd.json.Json;
import dev.taintd.model.Ownership;
import dev.taintd.model.Pod;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Ref;
import dev.taintd.model.Times;
import dev.taintd.rules.Demand;
import dev.taintd.rules.Usage;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.StatementBatch;
import dev.taintd.store.jdbc.Where;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;

/** Looks pods up by key and writes them, a batch at a time. */
@Component
public class PodTable implements PodSource {

    private static final int ROWS_PER_FETCH = 250;

    private static final String SELECT = "select " + StoredPod.COLUMNS + " from ";
    private static final String BY_UID = SELECT + "pod where uid = any (?::text[])";
    private static final String BY_NODE = SELECT + "pod where node_name = any (?::text[]) and ended_at is null";

    private static final String BY_NAME = SELECT + """
            unnest(?::text[], ?::text[]) as wanted (namespace, name),
            lateral (select * from pod where namespace = wanted.namespace and name = wanted.name order by seq desc limit 1) newest
            """;

    private static final String BY_GROUP = SELECT + """
            unnest(?::text[], ?::text[]) as wanted (namespace, group_name) join pod using (namespace, group_name)
            where phase in ('Bound', 'Pending')
            """;

    private static final String INSERT = """
            insert into pod (uid, phase, ready, node_name, nominated_node, evict_at, evicted_at, stop_by, ended_at, labels, demand, meta, status, spec,
                             seq, namespace, name, priority, group_name, owner_kind, owner_name, slot, replacements)
            select * from unnest(?::text[], ?::text[], ?::boolean[], ?::text[], ?::text[], ?::timestamptz[], ?::timestamptz[], ?::timestamptz[],
                                 ?::timestamptz[], ?::jsonb[], ?::text[], ?::json[], ?::json[], ?::json[],
                                 ?::bigint[], ?::text[], ?::text[], ?::integer[], ?::text[], ?::text[], ?::text[], ?::text[], ?::integer[])
            """;

    /** A spec or demand that has not changed is not sent, and keeps its place on disk. */
    private static final String UPDATE = """
            update pod
            set phase = new.phase, ready = new.ready, node_name = new.node_name, nominated_node = new.nominated_node, evict_at = new.evict_at,
                evicted_at = new.evicted_at, stop_by = new.stop_by, ended_at = new.ended_at, labels = new.labels,
                demand = coalesce(new.demand, pod.demand), meta = new.meta, status = new.status,
                spec = coalesce(new.spec, pod.spec)
            from unnest(?::text[], ?::text[], ?::boolean[], ?::text[], ?::text[], ?::timestamptz[], ?::timestamptz[], ?::timestamptz[],
                        ?::timestamptz[], ?::jsonb[], ?::text[], ?::json[], ?::json[], ?::json[])
                as new (uid, phase, ready, node_name, nominated_node, evict_at, evicted_at, stop_by, ended_at, labels, demand, meta, status, spec)
            where pod.uid = new.uid
            """;

    /** @param stored null for a new pod */
    private record Row(PodJson json, long seq, @Nullable Pod stored) {

        static Row of(DraftPods.Entry entry, PodJson.Serializer serializer) {
            return new Row(serializer.serialize(requireNonNull(entry.current)), entry.seq, entry.stored);
        }

        @Nullable
        String changedSpec() {
            return stored != null && stored.spec().equals(pod().spec()) ? null : json.spec();
        }

        @Nullable
        String changedDemand() {
            if (!pod().live()) {
                return "";
            }
            boolean same = stored != null
                    && changedSpec() == null
                    && stored.status().devices().equals(status().devices());
            return same ? null : Json.write(Demand.of(pod()));
        }

        Pod pod() {
            return json.pod();
        }

        PodStatus status() {
            return pod().status();
        }

        @Nullable
        String owned(Function<Ownership, Object> part) {
            Ownership ownership = pod().ownership();
            return ownership == null ? null : part.apply(ownership).toString();
        }
    }

    private static final List<StatementBatch.Column<Row>> CHANGING = List.of(
            row -> row.pod().uid(),
            row -> row.status().phase().name(),
            row -> Boolean.toString(row.status().available()),
            row -> row.status().nodeName(),
            row -> row.status().nominatedNodeName(),
            row -> Sql.text(row.status().evictAt()),
            row -> row.status().disruption() == null
                    ? null
                    : Sql.text(row.status().disruption().time()),
            // No timeout ends the wait for a mirrored pod.
            row -> Sql.text(
                    row.pod().mirrored() && row.status().stopping()
                            ? Times.LAST
                            : row.status().stopBy()),
            row -> Sql.text(row.status().endedAt()),
            row -> row.pod().meta().labels().isEmpty()
                    ? null
                    : Json.write(row.pod().meta().labels()),
            Row::changedDemand,
            row -> row.json().meta(),
            row -> row.json().status(),
            Row::changedSpec);

    private static final List<StatementBatch.Column<Row>> FIXED = List.of(
            row -> Long.toString(row.seq()),
            row -> row.pod().namespace(),
            row -> row.pod().name(),
            row -> Integer.toString(row.pod().spec().rank()),
            row -> row.pod().spec().group(),
            row -> row.owned(ownership -> ownership.owner().kind()),
            row -> row.owned(ownership -> ownership.owner().name()),
            row -> row.owned(Ownership::slot),
            row -> row.owned(Ownership::replacements));

    private static final List<StatementBatch.Column<Row>> ALL =
            Stream.concat(CHANGING.stream(), FIXED.stream()).toList();

    private final JdbcTemplate jdbc;

    /** Fetches in pieces: a node or a group can have more pods than the driver should buffer. */
    private final JdbcTemplate streaming;

    private final PodClassTable classes;

    PodTable(JdbcTemplate jdbc, DataSource database, PodClassTable classes) {
        this.classes = classes;
        this.jdbc = jdbc;
        this.streaming = new JdbcTemplate(database);
        streaming.setFetchSize(ROWS_PER_FETCH);
    }

    @Override
    public void find(Key key, List<Ref> values, Consumer<StoredPod> found) {
        Object names = values.stream().map(Ref::name).toArray(String[]::new);
        Object namespaces = values.stream().map(Ref::namespace).toArray(String[]::new);
        RowCallbackHandler each = row -> found.accept(StoredPod.read(row));
        switch (key) {
            case UID -> jdbc.query(BY_UID, each, names);
            case NODE -> streaming.query(BY_NODE, each, names);
            case NAME -> jdbc.query(BY_NAME, each, namespaces, names);
            case GROUP -> streaming.query(BY_GROUP, each, namespaces, names);
        }
    }

    @Override
    public void findClasses(PodFilter filter, Consumer<PodClass> found) {
        classes.find(filter, found);
    }

    public Waiting waiting() {
        Map<String, Waiting.Nomination> nominations = new HashMap<>();
        jdbc.query(
                // The phase is implied. It keeps PostgreSQL on an index while its statistics trail a large import.
                "select uid, nominated_node, priority from pod where nominated_node is not null and phase = 'Pending'",
                (RowCallbackHandler) row ->
                        nominations.put(row.getString(1), new Waiting.Nomination(row.getString(2), row.getInt(3))));
        return new Waiting(
                jdbc.queryForObject("select max(priority) from pod where phase = 'Pending'", Integer.class),
                nominations);
    }

    /** What the pods take up on these nodes, or on every node if none is named. */
    public Map<String, Usage> usage(Collection<String> nodes) {
        Where where =
                new Where().and("node_name is not null and ended_at is null").in("node_name", nodes);
        Map<String, Usage> usage = new HashMap<>();
        jdbc.query(
                "select node_name, demand, count(*) from pod" + where + "group by node_name, demand",
                (RowCallbackHandler) row -> {
                    Demand demand = Json.MAPPER.readValue(row.getString(2), Demand.class);
                    usage.put(
                            row.getString(1),
                            usage.getOrDefault(row.getString(1), Usage.NONE).plus(demand, row.getInt(3)));
                },
                where.parameters());
        return usage;
    }

    /** New pods come last, once those that had their names have ended. */
    public void write(StatementBatch batch, DraftPods pods, PodJson.Serializer serializer) {
        List<String> deleted = new ArrayList<>();
        List<DraftPods.Entry> updated = new ArrayList<>();
        List<DraftPods.Entry> created = new ArrayList<>();
        for (DraftPods.Entry entry : pods.changedEntries()) {
            if (entry.current == null) {
                deleted.add(requireNonNull(entry.stored).uid());
            } else {
                (entry.stored == null ? created : updated).add(entry);
            }
        }
        batch.addRows("delete from pod where uid = any (?::text[])", deleted.stream(), List.of(uid -> uid));
        batch.addRows(UPDATE, updated.stream().map(entry -> Row.of(entry, serializer)), CHANGING);
        batch.addRows(INSERT, created.stream().map(entry -> Row.of(entry, serializer)), ALL);
    }

    /** Only ended pods, which no write touches any more. A pod that is still stopping has not ended. */
    public int prune(Instant before, int limit) {
        return jdbc.update(
                "delete from pod where uid = any (array(select uid from pod where ended_at < ? order by ended_at limit ? for update skip locked))",
                Sql.time(before),
                limit);
    }
}
