package dev.taintd.webhook;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.springframework.stereotype.Component;

/** How far behind each subscription is. Every replica reports the same figures. */
@Component
class LagGauges {

    private final MultiGauge events;
    private final MultiGauge seconds;
    private volatile Map<String, DeliveryStatus> latest = Map.of();

    LagGauges(MeterRegistry registry) {
        events = MultiGauge.builder("taintd.webhook.lag.events")
                .description("Events of the feed beyond the subscription's cursor")
                .register(registry);
        seconds = MultiGauge.builder("taintd.webhook.lag.seconds")
                .description("Age of the oldest event that the subscription has yet to deliver")
                .register(registry);
    }

    void show(Map<Webhook, DeliveryStatus> statuses) {
        Map<String, DeliveryStatus> byName = new HashMap<>();
        statuses.forEach((webhook, status) -> byName.put(webhook.name(), status));
        latest = byName;
        register(events, DeliveryStatus::lag);
        register(seconds, DeliveryStatus::lagSeconds);
    }

    /** Adds and removes rows only; one that stays reads the latest figures, and so never misses a scrape. */
    private void register(MultiGauge gauge, ToDoubleFunction<DeliveryStatus> figure) {
        gauge.register(latest.keySet().stream()
                .map(name -> MultiGauge.Row.of(Tags.of("webhook", name), () -> read(name, figure)))
                .toList());
    }

    private double read(String name, ToDoubleFunction<DeliveryStatus> figure) {
        DeliveryStatus status = latest.get(name);
        return status == null ? 0 : figure.applyAsDouble(status);
    }
}
