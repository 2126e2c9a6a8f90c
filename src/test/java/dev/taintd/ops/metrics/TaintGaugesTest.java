package dev.taintd.ops.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.model.DeviceId;
import dev.taintd.model.Effect;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Meta;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Ref;
import dev.taintd.model.Taint;
import dev.taintd.node.NodeService;
import dev.taintd.store.fleet.Fleet;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TaintGaugesTest {

    @Test
    void theCommonestKeysGetASeriesAndTheRestShareOne() {
        Fleet fleet = new Fleet();
        for (int n = 0; n < 150; n++) {
            List<HoldRequest> taints = Stream.of("common", "rare-" + n)
                    .map(key -> HoldRequest.of(Taint.of(key, Effect.NoSchedule)))
                    .toList();
            fleet.setNode(
                    "n" + n,
                    NodeService.imagine(
                            new NodeRequest(
                                    Meta.of(Ref.of("n" + n)),
                                    false,
                                    Map.of(),
                                    taints,
                                    List.of(new NodeRequest.DeviceRequest(
                                            new DeviceId("gpu", "x.io", "p"), taints.subList(0, 1))),
                                    null,
                                    null),
                            Instant.EPOCH));
        }
        MeterRegistry registry = new SimpleMeterRegistry();
        TaintGauges gauges = new TaintGauges(registry);

        gauges.show(fleet, Instant.EPOCH);
        assertThat(registry.get("taintd.taint.nodes").gauges()).hasSize(TaintGauges.MAX_SERIES + 1);
        assertThat(registry.get("taintd.taint.nodes")
                        .tag("key", "(other)")
                        .gauge()
                        .value())
                .isEqualTo(51);
        assertThat(registry.get("taintd.taint.devices")
                        .tag("key", "common")
                        .gauge()
                        .value())
                .isEqualTo(150);

        gauges.show(new Fleet(), Instant.EPOCH);
        assertThat(registry.getMeters()).isEmpty();
    }
}
