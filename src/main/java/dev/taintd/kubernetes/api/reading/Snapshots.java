package dev.taintd.kubernetes.api.reading;

import dev.taintd.model.Ref;
import dev.taintd.store.Feed;
import dev.taintd.store.Store;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.FeedPage;
import dev.taintd.store.feed.Position;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Reads a collection as it stood at one position of the feed. It holds no transaction and only one batch at a time:
 * each batch is read as it is now, and what has changed since the position is then wound back.
 */
@Component
class Snapshots {

    interface Sink<T> {
        void accept(T item) throws IOException;
    }

    private static final int BATCH = 500;

    private record Scanned<T>(Batch<T> batch, long version) {}

    private final Store store;
    private final Feed feed;
    private final History history;

    Snapshots(Store store, Feed feed, History history) {
        this.store = store;
        this.feed = feed;
        this.history = history;
    }

    /** @return the last name given if the limit cut the rest off, and otherwise null */
    <T> @Nullable Ref read(
            Source<T> source, Selection selection, Position at, @Nullable Ref after, long limit, Sink<T> sink)
            throws IOException {
        long given = 0;
        Ref last = null;
        Ref reached = after;
        do {
            Batch<T> batch = batch(source, selection, at, reached);
            for (T item : batch.items()) {
                if (given++ == limit) {
                    return last;
                }
                sink.accept(item);
                last = source.meta(item).ref();
            }
            reached = batch.end();
        } while (reached != null);
        return null;
    }

    private <T> Batch<T> batch(Source<T> source, Selection selection, Position at, @Nullable Ref after) {
        Scanned<T> scanned = store.read(
                selection.caller(),
                draft -> new Scanned<>(
                        source.scan(draft, selection, at.number(), after, BATCH + 1),
                        draft.base().number()));
        Ref end = scanned.batch().end();
        Map<Ref, T> items = new TreeMap<>();
        scanned.batch().items().forEach(item -> items.put(source.meta(item).ref(), item));
        if (source.resource().writable()) {
            Predicate<Ref> inBatch =
                    ref -> (after == null || ref.compareTo(after) > 0) && (end == null || ref.compareTo(end) <= 0);
            windBack(source, selection, at, scanned.version(), inBatch, items);
        }
        return new Batch<>(
                items.values().stream()
                        .filter(item -> selection.picks(source, item))
                        .toList(),
                end);
    }

    /** The first change to each name since the position tells what stood there before it. */
    private <T> void windBack(
            Source<T> source, Selection selection, Position at, long upTo, Predicate<Ref> inBatch, Map<Ref, T> items) {
        Set<Ref> wound = new HashSet<>();
        for (Position cursor = at; cursor.number() < upTo; ) {
            FeedPage page = feed.read(cursor, source.events(selection), BATCH);
            for (Event event : page.events()) {
                Ref ref = subject(event);
                if (event.position().number() > upTo || !inBatch.test(ref) || wound.contains(ref)) {
                    continue;
                }
                source.transition(event).ifPresent(change -> {
                    wound.add(ref);
                    if (change.step() == Transition.Step.ADDED) {
                        items.remove(ref);
                    } else {
                        // If its past was pruned, the watch that follows the list repeats this change, which does no
                        // harm.
                        items.put(ref, history.before(source, selection, event).orElse(change.item()));
                    }
                });
            }
            cursor = page.cursor();
        }
    }

    private static Ref subject(Event event) {
        int slash = event.subject().indexOf('/');
        return new Ref(
                slash < 0 ? null : event.subject().substring(0, slash),
                event.subject().substring(slash + 1));
    }
}
