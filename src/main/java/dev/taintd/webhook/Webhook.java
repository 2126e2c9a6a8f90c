package dev.taintd.webhook;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Meta;
import dev.taintd.model.Omits;
import dev.taintd.model.Resource;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.fleet.Kind;
import dev.taintd.store.fleet.Kinds;
import io.swagger.v3.oas.annotations.media.Schema;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A subscription to the feed. The last three members are for answers only: they are never stored with it, and so never
 * appear in an event.
 */
@Schema(requiredProperties = "url")
@Omits("namespace")
record Webhook(
        @JsonUnwrapped Meta meta,

        @Schema(description = "Its host must be in `taintd.webhooks.allowed-hosts`.")
        URI url,

        @Schema(description = "The event types that it wants, which may end in `.*`; without any, all.")
        List<String> types,

        @Schema(description = "Above 1, every request carries an array of up to this many events.")
        int batchSize,

        @Schema(description = "Shown once, when it is created.", accessMode = READ_ONLY) @Nullable
        String secret,

        @Schema(description = "How many events were pruned before it came to them.", accessMode = READ_ONLY) @Nullable
        Long missedEvents,

        @Schema(accessMode = READ_ONLY) @Nullable DeliveryStatus delivery)
        implements Resource<Webhook> {

    static final Kind<Webhook> KIND = Kind.of("Webhook", Webhook.class);

    @Override
    public Webhook withMeta(Meta newMeta) {
        return new Webhook(newMeta, url, types, batchSize, secret, missedEvents, delivery);
    }

    Webhook revealing(Secret newSecret) {
        return new Webhook(meta, url, types, batchSize, newSecret.text(), missedEvents, delivery);
    }

    Webhook showing(long missed, DeliveryStatus status) {
        return new Webhook(meta, url, types, batchSize, null, missed, status);
    }

    EventFilter filter(Kinds kinds) {
        return EventFilter.ofTypes(types.stream()
                .flatMap(type -> type.endsWith(".*") ? kinds.eventTypes(type) : Stream.of(type))
                .collect(Collectors.toSet()));
    }
}
