package dev.taintd.event;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.json.Json;
import dev.taintd.model.Selector;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Feed;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.FeedPage;
import dev.taintd.store.feed.Position;
import dev.taintd.store.feed.Signal;
import dev.taintd.store.fleet.Kinds;
import dev.taintd.web.Page;
import dev.taintd.web.PagesInFlight;
import dev.taintd.web.Paging;
import dev.taintd.web.Parameters;
import dev.taintd.web.Streams;
import dev.taintd.web.input.Spelling;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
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
            String cursor,

            @Schema(description = "With `order=newest`: the `page` parameter for the older ones.") @Nullable
            String next,

            @Schema(description = "With `order=newest` and `count=true`: how many there are on all pages.") @Nullable
            Long total) {

        static EventPage of(FeedPage page) {
            return new EventPage(
                    page.events().stream().map(CloudEvent::of).toList(),
                    page.cursor().cursor(),
                    null,
                    null);
        }
    }

    enum Order {
        oldest,
        newest
    }

    record PageKey(long before) {}

    private static final int MAX_WAIT_SECONDS = 300;

    private final Feed feed;
    private final Kinds kinds;
    private final Streams streams;
    private final PagesInFlight pages;

    EventController(Feed feed, Kinds kinds, Streams streams, PagesInFlight pages) {
        this.kinds = kinds;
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
            description = "The cursor was pruned, is beyond the head, or was lost in a restore. List again.")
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
            @ParameterObject EventQuery query,
            @Parameter(description = "The most items in one answer.") @RequestParam(defaultValue = "500") int limit,
            @Parameter(description = "If there is no event yet, wait this long for one; at most 300.")
                    @RequestParam(defaultValue = "0")
                    int waitSeconds,
            @Parameter(description = "`oldest` first, or `newest`, which neither waits nor streams.")
                    @RequestParam(defaultValue = "oldest")
                    String order,
            @Parameter(description = "With `order=newest`: the previous page's `next`.") @RequestParam @Nullable
                    String page,
            @Parameter(description = "With `order=newest`: true adds `total`.") @RequestParam(defaultValue = "false")
                    boolean count,
            HttpServletRequest request,
            HttpServletResponse response) {
        EventFilter filter = query.toFilter(caller, kinds);
        Parameters.within("limit", limit, 1, Paging.MAX_LIMIT);
        Parameters.within("waitSeconds", waitSeconds, 0, MAX_WAIT_SECONDS);
        boolean streamed = requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "")
                .contains(MediaType.TEXT_EVENT_STREAM_VALUE);
        boolean newest = Parameters.parsed("order", order, text -> Spelling.constant(text, List.of(Order.values())))
                == Order.newest;
        if (newest && (streamed || waitSeconds > 0)) {
            throw ProblemType.BAD_PARAMETER.because("order: newest can neither wait nor stream");
        }
        if (newest) {
            return lookBack(after, filter, new Paging(limit, page, Selector.EVERYTHING), count);
        }
        if (page != null) {
            throw ProblemType.BAD_PARAMETER.because("page: only order=newest has pages; follow the feed with after");
        }
        if (count) {
            throw ProblemType.BAD_PARAMETER.because("count: only order=newest has a total");
        }
        if (streamed) {
            String resumed = request.getHeader("Last-Event-ID");
            Position start = start(resumed == null || resumed.isEmpty() ? after : resumed);
            // An expired cursor is refused while a status can still be sent.
            feed.read(start, EventFilter.ALL, 1);
            streams.open(request, response, open -> new EventStream(feed, filter).write(start, open));
            return null;
        }
        FeedPage found = feed.read(start(after), filter, limit);
        if (found.events().isEmpty() && waitSeconds > 0) {
            streams.open(request, response, open -> {
                open.setContentType(MediaType.APPLICATION_JSON_VALUE);
                open.getOutputStream()
                        .write(Json.MAPPER.writeValueAsBytes(EventPage.of(await(found, filter, limit, waitSeconds))));
            });
            return null;
        }
        return held(found);
    }

    private EventPage lookBack(@Nullable String after, EventFilter filter, Paging paging, boolean count) {
        Position head = feed.head();
        PageKey last = paging.after(PageKey.class);
        Position start = start(after);
        feed.read(start, EventFilter.ALL, 1);
        FeedPage found =
                feed.search(start.number(), last == null ? head.number() : last.before() - 1, filter, paging.limit());
        Page<CloudEvent> page = Paging.page(
                held(found).items(), found.full() ? new PageKey(found.cursor().number()) : null, head);
        return new EventPage(
                page.items(),
                page.cursor(),
                page.next(),
                count ? feed.total(start.number(), head.number(), filter) : null);
    }

    private EventPage held(FeedPage page) {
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
