package dev.taintd.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import dev.taintd.support.LiveTaintd;
import dev.taintd.support.NeedsPrograms;
import dev.taintd.support.Programs;
import dev.taintd.support.RunningJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Alertmanager with the example's configuration. */
@NeedsPrograms
class AlertmanagerTest {

    @Test
    void aFiringAlertTaintsItsNodeAndItsResolutionLiftsTheTaint(@TempDir Path folder) throws IOException {
        LiveTaintd taintd = LiveTaintd.shared().emptied();
        Api api = taintd.api();
        api.post("/v1/nodes", Map.of("name", "gpu-1")).ok();
        Path configuration = Files.writeString(
                folder.resolve("alertmanager.yaml"),
                Files.readString(Path.of("examples/alertmanager.yaml"))
                        .replace("localhost:8080", "127.0.0.1:" + taintd.port()));
        int port = RunningJar.freePort();
        Process process = new ProcessBuilder(
                        Programs.need("prometheus-alertmanager"),
                        "--config.file=" + configuration,
                        "--storage.path=" + folder,
                        "--web.listen-address=127.0.0.1:" + port,
                        "--cluster.listen-address=")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            Api alertmanager = Api.onPort(port);
            await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .until(() -> alertmanager.get("/-/ready").status() == 200);

            alertmanager.post("/api/v2/alerts", alerts("2999-01-01T00:00:00Z")).ok();
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(api.get("/v1/taints").ok().findValuesAsString("reason"))
                            .containsExactly("GpuFault: XID 79", "SpotInterruption"));

            alertmanager.post("/api/v2/alerts", alerts("2020-01-02T00:00:00Z")).ok();
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(api.get("/v1/taints").ok().findValuesAsString("key"))
                            .containsExactly("spot-notice"));
        } finally {
            process.destroyForcibly().onExit().join();
        }
    }

    private static String alerts(String end) {
        return """
                [{"labels": {"alertname": "GpuFault", "instance": "gpu-1:9400"}, "annotations": {"summary": "XID 79"},
                  "startsAt": "2020-01-01T00:00:00Z", "endsAt": "%1$s"},
                 {"labels": {"alertname": "SpotInterruption", "instance": "gpu-1:9100"},
                  "startsAt": "2020-01-01T00:00:00Z", "endsAt": "%1$s"}]
                """.formatted(end);
    }
}
