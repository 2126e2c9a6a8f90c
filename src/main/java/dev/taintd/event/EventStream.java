package dev.taintd.event;

import dev.taintd.json.Json;
import dev.taintd.store.Feed;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.FeedPage;
import dev.taintd.store.feed.Position;
import dev.taintd.store.feed.Signal;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** One reader's server-sent events. */
final class EventStream {

    private static final int BATCH = 100;

    private static final Duration KEEP_ALIVE = Duration.ofSeconds(15);

    private final Feed feed;
    private final EventFilter filter;
    private final Signal more = new Signal();

    EventStream(Feed feed, EventFilter filter) {
        this.feed = feed;
        this.filter = filter;
    }

    /** Its first id tells a browser where it stands, so that it resumes without a gap even if no event came. */
    void write(Position start, HttpServletResponse response) throws IOException {
        response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        response.setHeader("X-Accel-Buffering", "no");
        OutputStream out = response.getOutputStream();
        try (Feed.Watch watch = feed.watch(filter, more::raise)) {
            Position cursor = start;
            boolean quiet = true;
            while (!Thread.currentThread().isInterrupted()) {
                if (quiet) {
                    out.write(ascii(": waiting\nid: " + cursor.cursor() + "\n\n"));
                }
                FeedPage page = feed.follow(cursor, filter, BATCH);
                for (Event event : page.events()) {
                    writeFrame(event, out);
                }
                out.flush();
                cursor = page.cursor();
                quiet = page.events().isEmpty() && !more.await(KEEP_ALIVE);
            }
        }
    }

    private static void writeFrame(Event event, OutputStream out) throws IOException {
        out.write(ascii("id: " + event.position().cursor() + "\ndata: "));
        out.write(Json.MAPPER.writeValueAsBytes(CloudEvent.of(event)));
        out.write(ascii("\n\n"));
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }
}
