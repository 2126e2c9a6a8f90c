package dev.taintd.store.feed;

import dev.taintd.access.Caller;
import dev.taintd.model.TimeRange;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.Where;
import java.util.Set;

/** What a person who looks into the past narrows the feed by. What is empty does not narrow. */
public record EventSearch(Set<String> subjects, Set<String> actors, TimeRange range) {

    public static final EventSearch NONE = new EventSearch(Set.of(), Set.of(), TimeRange.ALWAYS);

    boolean matches(Event event) {
        return (subjects.isEmpty() || subjects.contains(event.subject()))
                && (actors.isEmpty() || actors.contains(event.actor()))
                && range.contains(event.time());
    }

    /** Times have no index of their own, so they are also put as positions. */
    void narrow(Where where) {
        where.in("subject", subjects).in("actor", actors);
        if (!actors.isEmpty() && !actors.contains(Caller.SYSTEM.name())) {
            // Spelled out so that the index serves, which leaves out taintd's own events: they are most of the feed.
            where.and("actor <> 'taintd'");
        }
        if (range.since() != null) {
            where.and(
                    "time >= ? and position >= " + firstPosition(">="),
                    Sql.time(range.since()),
                    Sql.time(range.since()));
        }
        if (range.until() != null) {
            where.and(
                    "time <= ? and position < " + firstPosition(">"), Sql.time(range.until()), Sql.time(range.until()));
        }
    }

    /** A binary search: times rise with positions. A gap counts as the event that follows it. */
    private static String firstPosition(String comparison) {
        return """
                (with recursive search (low, high) as (
                     select pruned + 1, head + 1 from feed
                     union all
                     select case when reached then low else middle + 1 end, case when reached then middle else high end
                     from search, lateral (select (low + high) / 2) m (middle),
                          lateral (select (select time %s ? from event where position >= middle order by position limit 1)) r (reached)
                     where low < high)
                 select max(low) from search)
                """.formatted(comparison);
    }
}
