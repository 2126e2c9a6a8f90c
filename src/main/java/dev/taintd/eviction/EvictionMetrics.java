package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Disruption;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

@Component
class EvictionMetrics {

    private final Map<Disruption.Reason, Counter> evictions = new EnumMap<>(Disruption.Reason.class);
    private final Timer lateness;

    EvictionMetrics(MeterRegistry registry) {
        for (Disruption.Reason reason : Disruption.Reason.values()) {
            evictions.put(
                    reason,
                    Counter.builder("taintd.evictions")
                            .description("Pods evicted by this replica")
                            .tag("reason", reason.name())
                            .register(registry));
        }
        lateness = Timer.builder("taintd.eviction.lateness")
                .description("From a pod's deadline to its eviction, time under a brake included")
                .serviceLevelObjectives(Stream.of(10, 50, 250, 1000, 5000, 30_000, 300_000)
                        .map(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(registry);
    }

    void evicted(Disruption cause, @Nullable Instant deadline) {
        requireNonNull(evictions.get(cause.reason())).increment();
        if (cause.taint() != null && deadline != null) {
            lateness.record(Duration.between(deadline, cause.time()));
        }
    }
}
