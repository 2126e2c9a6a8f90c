package dev.taintd.store.feed;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The newest events in memory, so that readers who keep up cost the database nothing, and those who wait for more. */
@Component
public class FeedTail {

    public static final int MAX_EVENTS = 4000;
    private static final long MAX_CHARACTERS = 8 << 20;

    /** Gathers the events of one turn, and gives them up once they are more than the tail would keep. */
    public static final class Arrivals {

        private final List<Event> events = new ArrayList<>();
        private long characters;

        public Event add(Event event) {
            characters += event.data().length();
            if (characters <= MAX_CHARACTERS) {
                events.add(event);
            } else {
                events.clear();
            }
            return event;
        }

        public List<Event> events() {
            return events;
        }
    }

    private final Map<Runnable, Predicate<Event>> watchers = new ConcurrentHashMap<>();
    private final List<Event> events = new ArrayList<>();
    private long characters;

    /** Just before the first event kept. */
    private Position start = new Position(-1, 0);

    public void watch(Runnable wakeUp, Predicate<Event> wanted) {
        watchers.put(wakeUp, wanted);
    }

    public void unwatch(Runnable wakeUp) {
        watchers.remove(wakeUp);
    }

    /** @param recent the events that lead up to the new head. If they leave a gap, every watcher is woken. */
    public void advance(Position head, List<Event> recent) {
        boolean unbroken = append(head, recent);
        watchers.forEach((wakeUp, wanted) -> {
            if (!unbroken || recent.stream().anyMatch(wanted)) {
                wakeUp.run();
            }
        });
    }

    /** Null if this position is not in the tail. */
    public synchronized @Nullable FeedPage read(Position after, EventFilter filter, int limit, int maxCharacters) {
        long skipped = after.number() - start.number();
        if (skipped < 0 || skipped > events.size() || !after.equals(positionAfter((int) skipped))) {
            return null;
        }
        List<Event> found = new ArrayList<>();
        int examined = (int) skipped;
        long size = 0;
        while (examined < events.size() && found.size() < limit && size < maxCharacters) {
            Event event = events.get(examined++);
            if (filter.test(event)) {
                found.add(event);
                size += event.data().length();
            }
        }
        return new FeedPage(found, positionAfter(examined), examined < events.size());
    }

    public synchronized boolean isQuiet(long after, EventFilter filter) {
        return after >= start.number()
                && events.stream().skip(after - start.number()).noneMatch(filter);
    }

    private synchronized boolean append(Position head, List<Event> recent) {
        long expected = positionAfter(events.size()).number() + 1;
        if (recent.isEmpty() || recent.get(0).position().number() != expected) {
            events.clear();
            characters = 0;
            start = head;
            return false;
        }
        for (Event event : recent) {
            events.add(event);
            characters += event.data().length();
        }
        while (events.size() > 2 * MAX_EVENTS || characters > MAX_CHARACTERS) {
            List<Event> older = events.subList(0, (events.size() + 1) / 2);
            start = positionAfter(older.size());
            older.forEach(event -> characters -= event.data().length());
            older.clear();
        }
        return true;
    }

    private Position positionAfter(int count) {
        return count == 0 ? start : events.get(count - 1).position();
    }
}
