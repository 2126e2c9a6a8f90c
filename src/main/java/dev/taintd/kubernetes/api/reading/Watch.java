package dev.taintd.kubernetes.api.reading;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.Status;
import dev.taintd.model.Times;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Feed;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.FeedPage;
import dev.taintd.store.feed.Position;
import dev.taintd.store.feed.Signal;
import dev.taintd.web.Problems;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import tools.jackson.databind.node.ObjectNode;

/** One reader's stream of watch events. Each carries its own position in the feed as its object's version. */
final class Watch<T> {

    private static final int BATCH = 500;
    private static final Duration BOOKMARK_EVERY = Duration.ofSeconds(5);
    private static final Duration KEEP_ALIVE_EVERY = Duration.ofSeconds(30);

    private record WatchEvent(String type, Object object) {}

    private final Feed feed;
    private final Snapshots snapshots;
    private final History history;
    private final Selection selection;
    private final Presentation<T> presentation;
    private final Source<T> source;
    private final ListOptions options;
    private final Instant openedAt;
    private final long openedNanos = System.nanoTime();

    /** @param openedAt by the database's clock */
    Watch(
            Feed feed,
            Snapshots snapshots,
            History history,
            Selection selection,
            Presentation<T> presentation,
            ListOptions options,
            Instant openedAt) {
        this.feed = feed;
        this.snapshots = snapshots;
        this.history = history;
        this.selection = selection;
        this.presentation = presentation;
        this.source = presentation.source();
        this.options = options;
        this.openedAt = openedAt;
    }

    static ProblemException expired(long version) {
        return ProblemType.EXPIRED_CURSOR.because(
                "too old resource version: " + version + " is not in the feed; list again");
    }

    /**
     * A refusal travels inside the stream, as in Kubernetes.
     *
     * @param start null if the version that was asked for is not in the feed
     */
    void run(@Nullable Position start, HttpServletResponse response) throws IOException {
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        response.setHeader("X-Accel-Buffering", "no");
        OutputStream out = response.getOutputStream();
        try {
            if (start == null) {
                throw expired(options.version());
            }
            if (options.initialEvents()) {
                sendInitial(start, out);
            }
            follow(start, out);
        } catch (RuntimeException failure) {
            send(out, "ERROR", Status.of(Problems.from(failure)));
        }
    }

    private void sendInitial(Position at, OutputStream out) throws IOException {
        snapshots.read(
                source,
                selection,
                at,
                null,
                Long.MAX_VALUE,
                item -> send(out, "ADDED", presentation.single(item, now())));
        if (options.marksInitialEnd()) {
            ObjectNode bookmark = presentation.bookmark(at.number());
            bookmark.withObjectProperty("metadata").putObject("annotations").put("k8s.io/initial-events-end", "true");
            send(out, "BOOKMARK", bookmark);
        }
    }

    private void follow(Position start, OutputStream out) throws IOException {
        EventFilter filter = source.events(selection);
        Duration interval = options.bookmarks() ? BOOKMARK_EVERY : KEEP_ALIVE_EVERY;
        Instant end = options.timeout() == null ? Times.LAST : openedAt.plus(options.timeout());
        Instant nextSign = now().plus(interval);
        Signal more = new Signal();
        Position cursor = start;
        try (Feed.Watch wakeUps = feed.watch(filter, more::raise)) {
            while (!Thread.currentThread().isInterrupted()) {
                FeedPage page = feed.follow(cursor, filter, BATCH);
                for (Event event : page.events()) {
                    relay(event, out);
                }
                cursor = page.cursor();
                boolean over = !now().isBefore(end);
                if (options.bookmarks() && (over || now().isAfter(nextSign))) {
                    send(out, "BOOKMARK", presentation.bookmark(cursor.number()));
                    nextSign = now().plus(interval);
                } else if (now().isAfter(nextSign)) {
                    // Only a write finds out that the reader has left. Every JSON parser passes over a space.
                    out.write(' ');
                    nextSign = now().plus(interval);
                }
                out.flush();
                if (over) {
                    return;
                }
                if (page.events().isEmpty()) {
                    more.await(Duration.between(now(), end.isBefore(nextSign) ? end : nextSign));
                }
            }
        }
    }

    /** An object that enters the selection is added, and one that leaves it is deleted. */
    private void relay(Event event, OutputStream out) throws IOException {
        Transition<T> change = source.transition(event).orElse(null);
        if (change == null) {
            return;
        }
        boolean picked = selection.picks(source, change.item());
        Transition.Step step = change.step();
        if (step == Transition.Step.MODIFIED && selection.dependsOnState()) {
            // If its past was pruned, it may have been picked. A cache takes a change or deletion of a stranger calmly.
            boolean wasPicked = Optional.ofNullable(change.former())
                    .or(() -> history.before(source, selection, event))
                    .map(former -> selection.picks(source, former))
                    .orElse(true);
            if (picked != wasPicked) {
                step = picked ? Transition.Step.ADDED : Transition.Step.DELETED;
                picked = true;
            }
        }
        if (picked) {
            send(out, step.name(), presentation.single(change.item(), now()));
        }
    }

    private Instant now() {
        return openedAt.plusNanos(System.nanoTime() - openedNanos);
    }

    private static void send(OutputStream out, String type, Object object) throws IOException {
        out.write(Json.MAPPER.writeValueAsBytes(new WatchEvent(type, object)));
        out.write('\n');
    }
}
