package dev.taintd.ops.metrics;

import dev.taintd.drain.Drain;
import dev.taintd.drain.DrainStatus;
import dev.taintd.drain.Progress;
import dev.taintd.model.DrainPart;
import dev.taintd.store.fleet.Fleet;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The drains by name. Names are users' text, so only some get series of their own; the fleet's totals count them all. */
final class DrainGauges {

    static final int MAX_DRAINS = 50;

    private record Named(String name, Progress progress, Duration idle) {}

    private final MultiGauge phases;
    private final MultiGauge nodes;
    private final MultiGauge idle;

    DrainGauges(MeterRegistry registry) {
        phases = MultiGauge.builder("taintd.drain.phase")
                .description("1 for the phase that this drain is in")
                .register(registry);
        nodes = MultiGauge.builder("taintd.drain.progress.nodes")
                .description("This drain's nodes in this state")
                .register(registry);
        idle = MultiGauge.builder("taintd.drain.progress.idle.seconds")
                .description("How long this drain has gone without a step that it could have taken")
                .register(registry);
    }

    /** Those that need somebody come first: the halted, and then the slowest. */
    void show(Fleet fleet, Instant now) {
        List<Named> shown = fleet.all(Drain.KIND).stream()
                .map(drain -> {
                    Progress progress = new Progress(drain, fleet);
                    return new Named(drain.name(), progress, progress.idleFor(now));
                })
                .sorted(Comparator.comparing((Named drain) -> drain.progress().phase() != DrainStatus.Phase.Halted)
                        .thenComparing(drain -> drain.progress().phase() == DrainStatus.Phase.Done)
                        .thenComparing(Named::idle, Comparator.reverseOrder()))
                .limit(MAX_DRAINS)
                .toList();
        phases.register(
                shown.stream()
                        .map(drain -> row(
                                drain, Tags.of("phase", drain.progress().phase().name()), 1))
                        .toList(),
                true);
        nodes.register(
                shown.stream()
                        .flatMap(drain -> Stream.of(DrainPart.State.values())
                                .map(state -> row(
                                        drain,
                                        Tags.of("state", state.name()),
                                        drain.progress().count(state))))
                        .toList(),
                true);
        idle.register(
                shown.stream()
                        .map(drain -> row(drain, Tags.empty(), drain.idle().toSeconds()))
                        .toList(),
                true);
    }

    private static MultiGauge.Row<Number> row(Named drain, Tags tags, long value) {
        return MultiGauge.Row.of(tags.and("drain", drain.name()), value);
    }
}
