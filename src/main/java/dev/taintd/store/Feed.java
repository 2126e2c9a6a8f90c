package dev.taintd.store;

import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.EventSearch;
import dev.taintd.store.feed.EventTable;
import dev.taintd.store.feed.FeedPage;
import dev.taintd.store.feed.FeedTable;
import dev.taintd.store.feed.FeedTail;
import dev.taintd.store.feed.Gaps;
import dev.taintd.store.feed.Head;
import dev.taintd.store.feed.Position;
import dev.taintd.store.feed.Restores;
import dev.taintd.store.fleet.FleetCache;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads the events in their one order. Nothing is skipped or repeated, and a reader can always resume. */
@Component
public class Feed {

    /** Stops the wake-ups. */
    public interface Watch extends AutoCloseable {
        @Override
        void close();
    }

    private static final int MAX_PAGE_CHARACTERS = 8 << 20;

    /** Small, because each of a thousand stalled streams keeps one page until it is dropped. */
    private static final int MAX_STREAM_CHARACTERS = 128 << 10;

    private final Bulkhead storedReads = new Bulkhead(3, "readers are catching up on the feed");
    private final FeedTable table;
    private final EventTable eventTable;
    private final FeedTail tail;
    private final Restores restores;
    private final FleetCache fleetCache;
    private final Searches searches;

    Feed(
            FeedTable table,
            EventTable eventTable,
            FeedTail tail,
            Restores restores,
            FleetCache fleetCache,
            Searches searches) {
        this.searches = searches;
        this.table = table;
        this.eventTable = eventTable;
        this.tail = tail;
        this.restores = restores;
        this.fleetCache = fleetCache;
    }

    public Position head() {
        return table.head().position();
    }

    /** The position just before the oldest event that is kept. */
    public Position oldest() {
        return table.head().pruned();
    }

    /** The position with this number, which is also a version. Empty if it was pruned or lies beyond the head. */
    public Optional<Position> position(long number) {
        return eventTable.position(number, table.head());
    }

    /** The same for a caller's bare version, which must also date from after the last restore: its cache may hold lost writes. */
    public Optional<Position> resumable(long version) {
        restores.mark();
        return gaps().anyFollows(version) ? Optional.empty() : position(version);
    }

    public Gaps gaps() {
        return restores.gaps();
    }

    /** Sees every write that was answered before it, on any replica. */
    public FeedPage read(Position after, EventFilter filter, int limit) {
        return read(after, filter, limit, MAX_PAGE_CHARACTERS);
    }

    private FeedPage read(Position after, EventFilter filter, int limit, int maxCharacters) {
        Head head = table.head();
        fleetCache.catchUp(head);
        if (after.number() < head.pruned().number()) {
            throw expired(after);
        }
        FeedPage page = tail.read(after, filter, limit, maxCharacters);
        if (page != null) {
            return page;
        }
        Supplier<FeedPage> stored = () -> readStored(after, head, filter, limit, maxCharacters);
        return filter.search().equals(EventSearch.NONE) ? storedReads.run(stored) : searches.run(same -> stored.get());
    }

    /** For a reader that is woken when there is more: it may trail other replicas by a moment, and spares the database. */
    public FeedPage follow(Position after, EventFilter filter, int limit) {
        return follow(after, filter, limit, MAX_STREAM_CHARACTERS);
    }

    public FeedPage follow(Position after, EventFilter filter, int limit, int maxCharacters) {
        FeedPage page = tail.read(after, filter, limit, maxCharacters);
        return page != null ? page : read(after, filter, limit, maxCharacters);
    }

    /** Whether memory alone shows that no wanted event follows this number. */
    public boolean isQuiet(long after, EventFilter filter) {
        return tail.isQuiet(after, filter);
    }

    /** Safe inside a draft's transaction. */
    public long count(long after, EventFilter filter) {
        return eventTable.count(after, Long.MAX_VALUE, filter);
    }

    /** The subjects of the wanted events after this number, each once. Safe inside a draft's transaction. */
    public Set<String> subjects(long after, EventFilter filter, int limit) {
        return eventTable.subjects(after, filter, limit);
    }

    /** From memory alone; null if the position is no longer there. */
    public @Nullable FeedPage recent(Position after, EventFilter filter, int limit) {
        return tail.read(after, filter, limit, MAX_PAGE_CHARACTERS);
    }

    /** Looks back: the wanted events after one number and up to another, newest first. */
    public FeedPage latest(long after, long upTo, EventFilter filter, int limit) {
        return eventTable.latest(after, upTo, table.head(), filter, limit, MAX_PAGE_CHARACTERS);
    }

    /** The same for a caller's own search, which may be slow. */
    public FeedPage search(long after, long upTo, EventFilter filter, int limit) {
        return searches.run(head -> eventTable.latest(after, upTo, head, filter, limit, MAX_PAGE_CHARACTERS));
    }

    /** How many events a {@link #search} finds on all its pages. */
    public long total(long after, long upTo, EventFilter filter) {
        return searches.run(head -> eventTable.count(after, upTo, filter));
    }

    /** Calls back whenever a wanted event may have been committed, here or on another replica. */
    public Watch watch(Predicate<Event> wanted, Runnable wakeUp) {
        tail.watch(wakeUp, wanted);
        return () -> tail.unwatch(wakeUp);
    }

    private FeedPage readStored(Position after, Head head, EventFilter filter, int limit, int maxCharacters) {
        FeedPage page = eventTable.after(after.number(), head, filter, limit, maxCharacters);
        // Checked afterwards: pruning goes oldest first, so if the cursor is still there, so was everything after it.
        if (!eventTable.contains(after, table.head())) {
            throw expired(after);
        }
        return page;
    }

    private static ProblemException expired(Position cursor) {
        return ProblemType.EXPIRED_CURSOR.because(
                "the cursor " + cursor.cursor()
                        + " was pruned, lies beyond the head or was lost in a restore; list again and follow the list's cursor");
    }
}
