package dev.taintd.event;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.json.Json;
import dev.taintd.store.Feed;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.FeedPage;
import dev.taintd.store.feed.Position;
import dev.taintd.store.feed.Signal;
import dev.taintd.web.PagesInFlight;
import dev.taintd.web.Paging;
import dev.taintd.web.Parameters;
import dev.taintd.web.Streams;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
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

    record EventPage(
            List<CloudEvent> items,

            @Schema(description = "The last position examined; send it as `after`.")
            String cursor) {

        static EventPage of(FeedPage page) {
            return new EventPage(
                    page.events().stream().map(CloudEvent::of).toList(),
                    page.cursor().cursor());
        }
    }

    private static final int MAX_WAIT_SECONDS = 300;

    private final Feed feed;
    private final Streams streams;
    private final PagesInFlight pages;

    EventController(Feed feed, Streams streams, PagesInFlight pages) {
        this.pages = pages;
        this.feed = feed;
        this.streams = streams;
    }

    /** Null when the answer goes on in a thread of its own. */
    @Operation(
            operationId = "readEvents",
            summary = "Read or stream the feed",
            description = "With `Accept: text/event-stream` it streams, one event to a `data:` line, and resumes by "
                    + "`Last-Event-ID`, which wins over `after`. A browser's `EventSource` or `curl -N` can follow "
                    + "that; this page cannot.")
    @ApiResponse(
            responseCode = "410",
            description = "The cursor was pruned, is beyond the head, or dates from before a restore. List again.")
    @GetMapping("/v1/events")
    @Nullable
    EventPage read(
            Caller caller,
            @Parameter(
                            description =
                                    "A cursor, an event's `id`, or `now`. Without it the feed starts at the oldest event kept.")
                    @RequestParam
                    @Nullable
                    String after,
            @Parameter(description = "Only events of these types, such as `dev.taintd.pod.evicted`.")
                    @RequestParam
                    @Nullable
                    Set<String> type,
            @Parameter(description = "Only events of these nodes and of their pods.") @RequestParam @Nullable
                    Set<String> node,
            @Parameter(description = "Only events of this namespace.") @RequestParam @Nullable Set<String> namespace,
            @Parameter(description = "The most items in one answer.") @RequestParam(defaultValue = "500") int limit,
            @Parameter(description = "If there is no event yet, wait this long for one; at most 300.")
                    @RequestParam(defaultValue = "0")
                    int waitSeconds,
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
        FeedPage page = feed.read(start(after), filter, limit);
        if (page.events().isEmpty() && waitSeconds > 0) {
            streams.open(request, response, open -> {
                open.setContentType(MediaType.APPLICATION_JSON_VALUE);
                open.getOutputStream()
                        .write(Json.MAPPER.writeValueAsBytes(EventPage.of(await(page, filter, limit, waitSeconds))));
            });
            return null;
        }
        pages.hold(
                page.events().stream().mapToLong(event -> event.data().length()).sum());
        return EventPage.of(page);
    }

    private Position start(@Nullable String after) {
        return after == null ? feed.oldest() : after.equals("now") ? feed.head() : Position.parse(after);
    }

    /** A failure while waiting ends the wait with the empty page; the reader's next call is told the cause. */
    private FeedPage await(FeedPage empty, EventFilter filter, int limit, int seconds) {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        Signal more = new Signal();
        try (Feed.Watch watch = feed.watch(filter, more::raise)) {
            FeedPage page = feed.follow(empty.cursor(), filter, limit);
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
