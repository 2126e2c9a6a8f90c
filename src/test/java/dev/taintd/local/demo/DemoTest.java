package dev.taintd.local.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import dev.taintd.support.LiveTaintd;
import dev.taintd.support.TestDatabase;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

class DemoTest {

    @Test
    void itLoadsALivelyFleetIntoAnEmptyDatabase() {
        try (LiveTaintd demo = LiveTaintd.on(TestDatabase.create(), "--taintd.demo=true")) {
            Api api = demo.api();

            assertThat(api.get("/v1/nodes").ok().get("items")).hasSize(24);
            await("the first incident")
                    .atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(
                                    api.get("/v1/evictions").ok().get("items").findValuesAsString("key"))
                            .contains("gpu-error", "kernel-upgrade", "spot-reclaim"));
            await("the drain to empty a node")
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> api.get("/v1/events?type=dev.taintd.drain.node-drained")
                                    .ok()
                                    .get("items")
                                    .size()
                            > 0);
            for (Script.Act incident : Script.load().incidents()) {
                api.post("/v1/taint-changes?dryRun=true", incident.change()).ok();
            }
        }
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void itLeavesADatabaseAloneThatHoldsAnything(CapturedOutput log) {
        LiveTaintd plain = LiveTaintd.shared().emptied();
        plain.api().post("/v1/runtime-classes", Map.of("name", "sandbox")).ok();

        try (LiveTaintd demo = LiveTaintd.on(plain.database(), "--taintd.demo=true")) {
            assertThat(demo.api().get("/v1/events").ok().get("items")).hasSize(1);
            assertThat(log).contains("the demo leaves it alone");
        }
    }
}
