package dev.taintd.event;

import dev.taintd.model.RawJson;
import dev.taintd.store.feed.Event;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.springframework.http.MediaType;

/** An event as CloudEvents 1.0 spells it in JSON. Its id is also a cursor. */
public record CloudEvent(
        String specversion,
        @Schema(description = "Also a cursor.") String id,
        String source,

        @Schema(description = "Such as `dev.taintd.node.updated` or `dev.taintd.pod.evicted`.")
        String type,

        @Schema(description = "A node's name, or `namespace/pod`.")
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
