package dev.taintd.event;

import dev.taintd.model.RawJson;
import dev.taintd.store.feed.Event;
import java.time.Instant;
import org.springframework.http.MediaType;

/** An event as CloudEvents 1.0 spells it in JSON. Its id is also a cursor. */
public record CloudEvent(
        String specversion,
        String id,
        String source,
        String type,
        String subject,
        Instant time,
        String actor,
        String datacontenttype,
        RawJson data) {

    public static CloudEvent of(Event event) {
        return new CloudEvent(
                "1.0",
                event.position().cursor(),
                "urn:taintd",
                event.type(),
                event.subject(),
                event.time(),
                event.actor(),
                MediaType.APPLICATION_JSON_VALUE,
                new RawJson(event.data()));
    }
}
