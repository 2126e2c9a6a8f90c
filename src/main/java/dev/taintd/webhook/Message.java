package dev.taintd.webhook;

import dev.taintd.event.CloudEvent;
import dev.taintd.json.Json;
import dev.taintd.store.feed.Event;
import java.util.List;

/** The events of one request: one CloudEvent, or an array of them for a subscription that takes batches. */
record Message(List<Event> events, boolean batch) {

    /** Receivers limit their bodies. A batch stops growing here, though it always takes its first event. */
    static final int MAX_CHARACTERS = 512 * 1024;

    /**
     * Takes from the front of the waiting events.
     *
     * @param triedThrough the last event of an attempt that did not succeed: its retry carries no more than it did
     */
    static Message of(List<Event> waiting, int batchSize, long triedThrough) {
        boolean retry = waiting.get(0).position().number() <= triedThrough;
        int count = 1;
        long characters = waiting.get(0).data().length();
        for (Event next : waiting.subList(1, Math.min(batchSize, waiting.size()))) {
            characters += next.data().length();
            if (characters > MAX_CHARACTERS || (retry && next.position().number() > triedThrough)) {
                break;
            }
            count++;
        }
        return new Message(waiting.subList(0, count), batchSize > 1);
    }

    Event first() {
        return events.get(0);
    }

    Event last() {
        return events.get(events.size() - 1);
    }

    /** The same over all retries, so that a receiver can drop what it has seen. */
    String id() {
        String first = first().position().cursor();
        return batch ? first + "_" + last().position().cursor() : first;
    }

    String contentType() {
        return batch ? "application/cloudevents-batch+json" : "application/cloudevents+json";
    }

    byte[] body() {
        return Json.MAPPER.writeValueAsBytes(
                batch ? events.stream().map(CloudEvent::of).toList() : CloudEvent.of(first()));
    }
}
