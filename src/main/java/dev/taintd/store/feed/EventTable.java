package dev.taintd.store.feed;

import static java.util.Objects.requireNonNull;

import dev.taintd.json.Json;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.StatementBatch;
import dev.taintd.store.jdbc.Where;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The stored events. */
@Component
public class EventTable {

    private static final String APPEND = """
            insert into event (position, time, type, subject, node, namespace, actor, data, template_id)
            select position::bigint, time::timestamptz, type, subject, node, namespace, actor, data::json, template::uuid
            from unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[])
                 as e (position, time, type, subject, node, namespace, actor, data, template)
            """;

    private static final List<StatementBatch.Column<StoredEvent>> COLUMNS = List.of(
            row -> Long.toString(row.event().position().number()),
            row -> Sql.text(row.event().time()),
            row -> row.event().type(),
            row -> row.event().subject(),
            row -> row.event().node(),
            row -> row.event().namespace(),
            row -> row.event().actor(),
            StoredEvent::data,
            row -> row.template() == null ? null : row.template().id());

    private static final String SAVE_TEMPLATES = """
            insert into event_template select era::bigint, id::uuid, text
            from unnest(?::text[], ?::text[], ?::text[]) as t (era, id, text) on conflict do nothing
            """;

    /** Ends with the event that passes the size, so that even the largest one is delivered. */
    private static final String PAGE = """
            select * from (
                select *, sum(bytes) over (order by position %4$s rows unbounded preceding) as bytes_so_far
                from (select *, octet_length(data::text) + coalesce(octet_length(template), 0) as bytes
                      from (select *, case when template_id is not null then (
                                          select text from event_template where era = position / %5$s and id = template_id)
                                      end as template
                            from event %1$s order by position %4$s limit %2$s) found) sized
            ) summed where bytes_so_far - bytes < %3$s order by position %4$s
            """;

    /** Stops at the first event that is too young, so that what is kept has no holes. */
    private static final String PRUNE = """
            with oldest as (
                select position, time, bool_and(time < ?) over (order by position) as expired
                from event where position > (select pruned from feed) order by position limit ?
            ), gone as (
                delete from event where position = any (array(select position from oldest where expired)) returning position, time
            ), moved as (
                update feed set pruned = last.position, pruned_at = last.time
                from (select position, time from gone order by position desc limit 1) last where last.position > pruned
            )
            select count(*) from gone
            """;

    private static final String PRUNE_TEMPLATES = """
            delete from event_template where (era, id) in (
                select era, id from event_template where era < (select pruned from feed) / ? limit ? for update skip locked)
            """;

    private final JdbcTemplate jdbc;

    EventTable(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    public void append(StatementBatch batch, Stream<StoredEvent> events) {
        List<EventTemplate.Copy> copies = new ArrayList<>();
        batch.addRows(
                APPEND,
                events.map(row -> {
                    row.templateCopies().forEach(copies::add);
                    return row;
                }),
                COLUMNS);
        saveTemplates(batch, copies.stream());
    }

    /** In the transaction that stores the events which use them. */
    public void saveTemplates(StatementBatch batch, Stream<EventTemplate.Copy> copies) {
        batch.addRows(
                SAVE_TEMPLATES,
                copies.distinct(),
                List.of(
                        copy -> Long.toString(copy.era()),
                        copy -> copy.template().id(),
                        copy -> copy.template().text()));
    }

    /** The events after this number, up to the head, the limit, or as much text as the heap should hold at once. */
    public FeedPage after(long number, Head head, EventFilter filter, int limit, int maxBytes) {
        return page(number, head.position().number(), "asc", head, filter, limit, maxBytes);
    }

    /** The same, newest first.  */
    public FeedPage latest(long after, long upTo, Head head, EventFilter filter, int limit, int maxBytes) {
        return page(after, upTo, "desc", head, filter, limit, maxBytes);
    }

    /** The wanted events after one number and up to another. */
    public long count(long after, long upTo, EventFilter filter) {
        Where where = new Where().and("position > ? and position <= ?", after, upTo);
        filter.narrow(where);
        return requireNonNull(
                jdbc.queryForObject("select count(*) from event" + where, Long.class, where.parameters()));
    }

    /** The nodes that the wanted events after this number name. */
    public Set<String> nodesOf(long after, Head head, EventFilter filter) {
        return distinct("node", after, head.position().number(), filter, Integer.MAX_VALUE);
    }

    public Set<String> subjects(long after, EventFilter filter, int limit) {
        return distinct("subject", after, Long.MAX_VALUE, filter, limit);
    }

    /** Empty for a number that was pruned or lies beyond the head. */
    public Optional<Position> position(long number, Head head) {
        if (number == head.position().number()) {
            return Optional.of(head.position());
        }
        if (number == head.pruned().number()) {
            return Optional.of(head.pruned());
        }
        return jdbc
                .query(
                        "select time from event where position = ?",
                        (row, index) -> Position.of(number, Sql.time(row, "time"), head.origin()),
                        number)
                .stream()
                .findFirst();
    }

    public boolean contains(Position position, Head head) {
        return position(position.number(), head).equals(Optional.of(position));
    }

    public int prune(Instant before, int limit) {
        int events = requireNonNull(jdbc.queryForObject(PRUNE, Integer.class, Sql.time(before), limit));
        return Math.max(events, jdbc.update(PRUNE_TEMPLATES, EventTemplate.EVENTS_PER_ERA, limit));
    }

    private Set<String> distinct(String column, long after, long upTo, EventFilter filter, int limit) {
        Where where = new Where().and("position > ? and position <= ? and " + column + " is not null", after, upTo);
        filter.narrow(where);
        return Set.copyOf(jdbc.query(
                "select distinct " + column + " from event" + where + "limit " + limit,
                (row, index) -> row.getString(1),
                where.parameters()));
    }

    private FeedPage page(long after, long upTo, String order, Head head, EventFilter filter, int limit, int maxBytes) {
        Where where = new Where().and("position > ? and position <= ?", after, upTo);
        filter.narrow(where);
        return requireNonNull(jdbc.query(
                PAGE.formatted(where, limit, maxBytes, order, EventTemplate.EVENTS_PER_ERA),
                (ResultSet rows) -> {
                    List<Event> events = new ArrayList<>();
                    boolean full = false;
                    while (rows.next()) {
                        events.add(event(rows, head));
                        full = events.size() == limit || rows.getLong("bytes_so_far") >= maxBytes;
                    }
                    return new FeedPage(
                            events, full ? events.get(events.size() - 1).position() : head.position(), full);
                },
                where.parameters()));
    }

    private static Event event(ResultSet row, Head head) throws SQLException {
        Instant time = Sql.time(row, "time");
        return new Event(
                Position.of(row.getLong("position"), time, head.origin()),
                time,
                row.getString("type"),
                row.getString("subject"),
                row.getString("node"),
                row.getString("namespace"),
                row.getString("actor"),
                data(row));
    }

    private static String data(ResultSet row) throws SQLException {
        String id = row.getString("template_id");
        String stored = row.getString("data");
        return id == null
                ? stored
                : new EventTemplate(id, row.getString("template")).fill(Json.MAPPER.readValue(stored, String[].class));
    }
}
