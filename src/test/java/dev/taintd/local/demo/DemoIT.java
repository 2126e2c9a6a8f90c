package dev.taintd.local.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DemoIT {

    @Test
    void itLoadsALivelyFleetIntoAnEmptyDatabase() {
        try (RunningJar jar =
                RunningJar.on(TestDatabase.create(), "--taintd.demo=true").start()) {
            Api api = jar.api();

            assertThat(api.get("/v1/nodes").ok().get("items")).hasSize(24);
            await("the first incident")
                    .atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(
                                    api.get("/v1/evictions").ok().get("items").findValuesAsString("key"))
                            .contains("gpu-error", "kernel-upgrade", "spot-reclaim"));
            for (Script.Act incident : Script.load().incidents()) {
                api.post("/v1/taint-changes?dryRun=true", incident.change()).ok();
            }
        }
    }

    @Test
    void itLeavesADatabaseAloneThatHoldsAnything() {
        TestDatabase database = TestDatabase.create();
        try (RunningJar plain = RunningJar.on(database).start()) {
            plain.api().post("/v1/runtime-classes", Map.of("name", "sandbox")).ok();
        }
        try (RunningJar demo = RunningJar.on(database, "--taintd.demo=true").start()) {
            assertThat(demo.api().get("/v1/events").ok().get("items")).hasSize(1);
            assertThat(demo.log()).contains("the demo leaves it alone");
        }
    }
}
