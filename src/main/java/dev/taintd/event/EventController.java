package dev.taintd.event;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.json.Json;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.Feed;
import dev.taintd.store.feed.Position;
import dev.taintd.store.feed.Signal;
import dev.taintd.web.Paging;
import dev.taintd.web.Parameters;
import dev.taintd.web.Streams;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class EventController {

    /** @param cursor the last position examined; with no items, the head */
    record EventPage(List<CloudEvent> items, String cursor) {

        static EventPage of(Feed.Page page) {
            return new EventPage(
                    page.events().stream().map(CloudEvent::of).toList(),
                    page.cursor().cursor());
        }
    }

    private static final int MAX_WAIT_SECONDS = 300;

    private final Feed feed;
    private final Streams streams;

    EventController(Feed feed, Streams streams) {
        this.feed = feed;
        this.streams = streams;
    }

    /** Null when the answer goes on in a thread of its own. */
    @GetMapping("/v1/events")
    @Nullable
    EventPage read(
            Caller caller,
            @RequestParam @Nullable String after,
            @RequestParam @Nullable Set<String> type,
            @RequestParam @Nullable Set<String> node,
            @RequestParam @Nullable Set<String> namespace,
            @RequestParam(defaultValue = "500") int limit,
            @RequestParam(defaultValue = "0") int waitSeconds,
            HttpServletRequest request,
            HttpServletResponse response) {
        Set<String> namespaces = requireNonNullElse(namespace, Set.of());
        caller.requireReaderOfAll(namespaces);
        Parameters.within("limit", limit, 1, Paging.MAX_LIMIT);
        Parameters.within("waitSeconds", waitSeconds, 0, MAX_WAIT_SECONDS);
        EventFilter filter = new EventFilter(
                requireNonNullElse(type, Set.of()),
                requireNonNullElse(node, Set.of()),
                namespaces,
                caller.namespaces());

        if (requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "").contains(MediaType.TEXT_EVENT_STREAM_VALUE)) {
            String resumed = request.getHeader("Last-Event-ID");
            Position start = start(resumed == null || resumed.isEmpty() ? after : resumed);
            // An expired cursor is refused while a status can still be sent.
            feed.read(start, EventFilter.ALL, 1);
            streams.open(request, response, open -> new EventStream(feed, filter).write(start, open));
            return null;
        }
        Feed.Page page = feed.read(start(after), filter, limit);
        if (page.events().isEmpty() && waitSeconds > 0) {
            streams.open(request, response, open -> {
                open.setContentType(MediaType.APPLICATION_JSON_VALUE);
                open.getOutputStream()
                        .write(Json.MAPPER.writeValueAsBytes(EventPage.of(await(page, filter, limit, waitSeconds))));
            });
            return null;
        }
        return EventPage.of(page);
    }

    private Position start(@Nullable String after) {
        return after == null ? feed.oldest() : after.equals("now") ? feed.head() : Position.parse(after);
    }

    /** A failure while waiting ends the wait with the empty page; the reader's next call is told the cause. */
    private Feed.Page await(Feed.Page empty, EventFilter filter, int limit, int seconds) {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        Signal more = new Signal();
        try (Feed.Watch watch = feed.watch(filter, more::raise)) {
            Feed.Page page = feed.follow(empty.cursor(), filter, limit);
            boolean woken = true;
            while (page.events().isEmpty() && woken) {
                woken = more.await(Duration.ofNanos(end - System.nanoTime()));
                page = feed.follow(page.cursor(), filter, limit);
            }
            return page;
        } catch (RuntimeException failed) {
            return empty;
        }
    }
}
