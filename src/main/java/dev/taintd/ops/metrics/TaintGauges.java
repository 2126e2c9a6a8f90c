package dev.taintd.ops.metrics;

import dev.taintd.model.HeldTaint;
import dev.taintd.model.Taint;
import dev.taintd.store.fleet.Fleet;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How many nodes and devices carry each key. Keys are users' text, so only the commonest get series of their own. */
final class TaintGauges {

    static final int MAX_SERIES = 100;

    /** No key can be spelt like this. */
    private static final String OTHERS = "(other)";

    private final MultiGauge nodes;
    private final MultiGauge devices;

    TaintGauges(MeterRegistry registry) {
        nodes = MultiGauge.builder("taintd.taint.nodes")
                .description("Nodes with this taint in force")
                .register(registry);
        devices = MultiGauge.builder("taintd.taint.devices")
                .description("Devices with this taint in force")
                .register(registry);
    }

    void show(Fleet fleet, Instant now) {
        nodes.register(rows(fleet.nodes().flatMap(node -> node.taints().stream()), now), true);
        devices.register(
                rows(
                        fleet.nodes()
                                .flatMap(node -> node.devices().stream())
                                .flatMap(device -> device.taints().stream()),
                        now),
                true);
    }

    private static List<MultiGauge.Row<?>> rows(Stream<HeldTaint> taints, Instant now) {
        Map<Taint, Long> counts = taints.filter(held -> held.inForceAt(now))
                .collect(Collectors.groupingBy(held -> held.taint().withValue(""), Collectors.counting()));
        Map<Taint, Long> shown = new HashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<Taint, Long>comparingByValue()
                        .reversed()
                        .thenComparing(entry -> entry.getKey().toString()))
                .forEachOrdered(entry -> shown.merge(
                        shown.size() < MAX_SERIES
                                ? entry.getKey()
                                : Taint.of(OTHERS, entry.getKey().effect()),
                        entry.getValue(),
                        Long::sum));
        return shown.entrySet().stream()
                .<MultiGauge.Row<?>>map(entry -> MultiGauge.Row.of(
                        Tags.of(
                                "key",
                                entry.getKey().key(),
                                "effect",
                                entry.getKey().effect().name()),
                        entry.getValue()))
                .toList();
    }
}
