package dev.taintd.store.pod;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Caller;
import dev.taintd.json.Json;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventTable;
import dev.taintd.store.feed.EventTemplate;
import dev.taintd.store.feed.Head;
import dev.taintd.store.feed.Position;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.StatementBatch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** Gives whole {@linkplain PodClass classes} of pods a new status. PostgreSQL writes each member's row and event. */
@Component
public class PodClassWriter {

    /**
     * Each member gets the next position as its version, and an event. The event stores only {@code own}, the start of a
     * JSON object that the template completes: the member's meta, node, time of binding and owner. The time of binding is
     * written first in the status, so it ends at the first comma; a row without one fails, as its status would be null.
     */
    private static final String UPDATE =
            """
            with member as (
                select address, class.before + number as position, type, evict_at, ready, status, template
                from unnest(?::text[], ?::bigint[], ?::text[], ?::timestamptz[], ?::boolean[], ?::text[], ?::text[])
                         as class (addresses, before, type, evict_at, ready, status, template),
                     unnest(class.addresses::tid[]) with ordinality as listed (address, number)
            ), changed as (
                update pod set evict_at = member.evict_at, ready = member.ready,
                    status = ('{"boundAt":"' || nullif(%s, '') || '",' || member.status || '}')::json,
                    meta = overlay(pod.meta::text placing position::text
                                   from strpos(pod.meta::text, '"version":"') + length('"version":"')
                                   for length(%s))::json
                from member where pod.ctid = member.address
                returning position, type, namespace || '/' || name as subject, node_name, namespace, template,
                    left(pod.meta::text, -1) || ',"nodeName":' || to_json(node_name) || ','
                    || substr(split_part(pod.status::text, ',', 1), 2)
                    || coalesce(',"owner":{"kind":' || to_json(owner_kind) || ',"name":' || to_json(owner_name)
                                || '},"slot":' || to_json(slot) || ',"replacements":' || replacements, '') as own
            ), announced as (
                insert into event (position, time, type, subject, node, namespace, actor, data, template_id)
                select position, ?, type, subject, node_name, namespace, ?, json_build_array(own), template::uuid
                from changed
            )
            select position, type, subject, node_name, namespace, template, own from changed
            """.formatted(PodJson.stringIn("status", "boundAt"), PodJson.stringIn("meta", "version"));

    /** What the events of a class share with those of equal pods on other nodes. */
    private record Shared(PodSpec spec, PodStatus status) {

        /** Filled in, it has the members of {@link PodJson#eventData}. */
        EventTemplate toTemplate() {
            return new EventTemplate(
                    "{\"pod\":" + EventTemplate.GAP + "," + members(spec) + "," + members(status) + "}}");
        }
    }

    /** @param before the position just before its first event */
    private record Row(PodClass.Update update, long before, EventTemplate template) {

        long last() {
            return before + update.pods().members().size();
        }
    }

    private final JdbcTemplate jdbc;
    private final EventTable eventTable;

    PodClassWriter(JdbcTemplate jdbc, EventTable eventTable) {
        this.jdbc = jdbc;
        this.eventTable = eventTable;
    }

    /**
     * @param after the position just before the first of their events
     * @return the events, in order
     */
    public List<Event> update(List<PodClass.Update> updates, long after, Head head) {
        Map<Shared, EventTemplate> templates = new HashMap<>();
        List<Row> rows = new ArrayList<>();
        long last = after;
        for (PodClass.Update update : updates) {
            Shared shared =
                    new Shared(update.pods().sample().spec(), update.status().forClassOn(null));
            Row row = new Row(update, last, templates.computeIfAbsent(shared, Shared::toTemplate));
            rows.add(row);
            last = row.last();
        }
        saveTemplates(rows);
        List<Event> events = write(rows, head);
        Assert.state(
                events.size() == last - after,
                "A pod has vanished under the lock, which would leave a gap in the feed");
        return events;
    }

    private void saveTemplates(List<Row> rows) {
        StatementBatch batch = new StatementBatch(jdbc);
        eventTable.saveTemplates(
                batch, rows.stream().flatMap(row -> row.template().usedFor(row.before() + 1, row.last())));
        batch.send();
    }

    private List<Event> write(List<Row> rows, Head head) {
        Map<String, EventTemplate> byId = new HashMap<>();
        rows.forEach(row -> byId.put(row.template().id(), row.template()));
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
                        requireNonNull(byId.get(row.getString(6))).fill(row.getString(7))),
                Sql.array(rows, row -> row.update().pods().rows().addresses()),
                Sql.array(rows, row -> Long.toString(row.before())),
                Sql.array(rows, row -> row.update().event().type()),
                Sql.array(rows, row -> Sql.text(row.update().status().evictAt())),
                Sql.array(rows, row -> Boolean.toString(row.update().status().available())),
                Sql.array(rows, row -> members(row.update().status())),
                Sql.array(rows, row -> row.template().id()),
                Sql.time(head.now()),
                Caller.SYSTEM.name()));
        events.sort(Comparator.comparingLong(event -> event.position().number()));
        return events;
    }

    private static String members(Object document) {
        return PodJson.members(Json.write(document));
    }
}
