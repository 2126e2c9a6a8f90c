package dev.taintd.kubernetes.api.reading;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.Replies;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Feed;
import dev.taintd.store.Store;
import dev.taintd.store.feed.Position;
import dev.taintd.web.Streams;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationFeature;

/** Answers a GET: with one object, a list or a watch. */
@Component
public class Reads {

    private final Store store;
    private final Feed feed;
    private final Streams streams;
    private final Snapshots snapshots;
    private final History history;

    Reads(Store store, Feed feed, Streams streams, Snapshots snapshots, History history) {
        this.store = store;
        this.feed = feed;
        this.streams = streams;
        this.snapshots = snapshots;
        this.history = history;
    }

    /** @param path its name is empty for a collection */
    public <T> void answer(Source<T> source, Ref path, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Selection selection = Selection.of(request, source, path);
        Presentation<T> presentation = Presentation.of(request, source);
        if (ListOptions.flag(request, "watch")) {
            watch(selection, presentation, request, response);
        } else if (path.name().isEmpty()) {
            list(selection, presentation, ListOptions.of(request), response);
        } else {
            Replies.send(
                    response,
                    200,
                    store.read(
                            selection.caller(),
                            draft -> presentation.single(
                                    source.find(draft, path)
                                            .orElseThrow(() -> source.resource().notFound(path.name())),
                                    draft.now())));
        }
    }

    /** Written as it is read, so a list without a limit takes no more heap than a page. */
    private <T> void list(
            Selection selection, Presentation<T> presentation, ListOptions options, HttpServletResponse response)
            throws IOException {
        Store.View view = store.view();
        Position at = snapshot(options, view.position());
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        // Closed only on success: closing completes the JSON, and a list that was cut short must not look whole.
        JsonGenerator out = Json.MAPPER
                .writer()
                .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .createGenerator(response.getOutputStream());
        out.writeStartObject();
        presentation.listHead().forEachEntry(out::writePOJOProperty);
        out.writeArrayPropertyStart(presentation.entriesField());
        Ref after = options.resumed() == null ? null : options.resumed().after();
        Ref cut = snapshots.read(
                presentation.source(),
                selection,
                at,
                after,
                options.limit(),
                item -> out.writePOJO(presentation.entry(item, view.now())));
        out.writeEndArray()
                .writeObjectPropertyStart("metadata")
                .writeStringProperty("resourceVersion", Long.toString(at.number()));
        if (cut != null) {
            out.writeStringProperty("continue", new ContinueToken(at, cut).encode());
        }
        out.writeEndObject().writeEndObject().close();
    }

    private Position snapshot(ListOptions options, Position head) {
        if (options.resumed() != null) {
            Position first = options.resumed().snapshot();
            return feed.position(first.number())
                    .filter(first::equals)
                    .orElseThrow(() -> ProblemType.EXPIRED_CURSOR.because(
                            "the continue token is too old to show a consistent list; start a new list without it"));
        }
        if (options.version() > head.number()) {
            throw new VersionAhead(options.version(), head.number());
        }
        return options.exact()
                ? feed.resumable(options.version()).orElseThrow(() -> Watch.expired(options.version()))
                : head;
    }

    private <T> void watch(
            Selection selection,
            Presentation<T> presentation,
            HttpServletRequest request,
            HttpServletResponse response) {
        ListOptions options = ListOptions.of(request);
        if ("websocket".equalsIgnoreCase(request.getHeader(HttpHeaders.UPGRADE))) {
            // An empty 200 to its handshake is what makes fabric8 ask again for a plain stream.
            return;
        }
        Store.View view = store.view();
        Watch<T> watch = new Watch<>(feed, snapshots, history, selection, presentation, options, view.now());
        if (options.initialEvents() || options.version() == 0) {
            Position start = snapshot(options, view.position());
            streams.open(request, response, open -> watch.run(start, open));
        } else {
            Position start = feed.resumable(options.version()).orElse(null);
            streams.open(request, response, open -> watch.run(start, open));
        }
    }
}
