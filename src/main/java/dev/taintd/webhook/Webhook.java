package dev.taintd.webhook;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Meta;
import dev.taintd.model.Resource;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.fleet.Kind;
import java.net.URI;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A subscription to the feed. The last three members are for answers only: they are never stored with it, and so never
 * appear in an event.
 *
 * @param types the event types that it wants; empty for all
 * @param batchSize above 1, every request carries an array of up to this many events
 * @param secret shown once, when it is created
 * @param missedEvents how many events, of any type, were pruned before it came to them
 */
record Webhook(
        @JsonUnwrapped Meta meta,
        URI url,
        List<String> types,
        int batchSize,
        @Nullable String secret,
        @Nullable Long missedEvents,
        @Nullable DeliveryStatus delivery)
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

    EventFilter filter() {
        return EventFilter.ofTypes(Set.copyOf(types));
    }
}
