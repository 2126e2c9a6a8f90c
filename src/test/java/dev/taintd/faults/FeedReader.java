package dev.taintd.faults;

import dev.taintd.faults.History.Event;
import dev.taintd.support.Api;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Follows the feed from its start. Whenever it loses a replica, it resumes on the next. */
final class FeedReader {

    private final List<Api> replicas;
    private final Journal journal;
    private final List<Event> seen = Collections.synchronizedList(new ArrayList<>());
    private int turn;
    private volatile String cursor;
    private volatile boolean refused;

    FeedReader(List<Api> replicas, int first, String start, Journal journal) {
        this.replicas = replicas;
        this.turn = first;
        this.cursor = start;
        this.journal = journal;
    }

    /** One long poll, each on another replica. */
    void poll() {
        try {
            Api.Reply reply = nextReplica().get("/v1/events?waitSeconds=1&after=" + cursor);
            if (reply.status() == 200) {
                JsonNode page = reply.json();
                page.get("items").forEach(event -> seen.add(Event.of(event)));
                cursor = page.get("cursor").asString();
                return;
            }
            if (!Journal.saysRetry(reply) && !refused) {
                journal.surprise(reply.toString());
                refused = true;
            }
        } catch (UncheckedIOException lost) {
            // Resumed by the next call.
        }
        Journal.backOff();
    }

    /** One stream, for as long as it lasts. If it is refused, a poll finds out why. */
    void stream() {
        Api replica = nextReplica().withHeader("Accept", "text/event-stream").withHeader("Last-Event-ID", cursor);
        try (Stream<String> lines = replica.lines("/v1/events")) {
            lines.filter(line -> line.startsWith("data: ")).forEach(line -> {
                Event event = Event.of(Api.JSON.readTree(line.substring("data: ".length())));
                seen.add(event);
                cursor = event.id();
            });
        } catch (UncheckedIOException | AssertionError lostOrRefused) {
            poll();
        }
    }

    /** It has come this far, or was told that it cannot go on. */
    boolean isDoneAt(String head) {
        return refused || cursor.equals(head);
    }

    List<Event> seen() {
        return List.copyOf(seen);
    }

    private Api nextReplica() {
        return replicas.get(turn++ % replicas.size());
    }
}
