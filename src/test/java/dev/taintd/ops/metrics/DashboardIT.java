package dev.taintd.ops.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import dev.taintd.support.NeedsPrograms;
import dev.taintd.support.Programs;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import dev.taintd.webhook.Receiver;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every query of the example's Grafana dashboard, asked of a real Prometheus that scrapes a busy taintd. */
@NeedsPrograms
class DashboardIT {
    @Test
    void everyQueryHasAnAnswer(@TempDir Path folder) throws IOException {
        List<String> queries =
                Api.JSON.readTree(Path.of("examples/grafana-dashboard.json")).findValuesAsString("expr");
        int port = RunningJar.freePort();
        try (Receiver receiver = new Receiver();
                RunningJar jar = RunningJar.on(TestDatabase.create(), "--taintd.webhooks.allowed-hosts=127.0.0.1")
                        .start()) {
            Api api = jar.api();
            api.post("/v1/webhooks", Map.of("name", "hook", "url", receiver.url()))
                    .ok();
            api.post("/v1/nodes", Map.of("name", "a")).ok();
            api.post("/v1/namespaces/team/pods", Map.of("name", "web")).ok();
            await().until(() -> api.get("/v1/namespaces/team/pods/web").text().contains("\"Bound\""));
            api.post("/v1/nodes/a/taints", "\"broken:NoExecute\"").ok();
            Path settings = Files.writeString(folder.resolve("prometheus.yaml"), """
                    scrape_configs:
                      - {job_name: taintd, scrape_interval: 1s, metrics_path: /actuator/prometheus, static_configs: [{targets: ["127.0.0.1:%d"]}]}
                    """.formatted(jar.port()));
            Process prometheus = new ProcessBuilder(
                            Programs.need("prometheus"),
                            "--config.file=" + settings,
                            "--storage.tsdb.path=" + folder,
                            "--web.listen-address=127.0.0.1:" + port)
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("log").toFile())
                    .start();
            try {
                await().atMost(Duration.ofMinutes(1))
                        .ignoreExceptions()
                        .untilAsserted(() -> assertThat(queries)
                                .isNotEmpty()
                                .allSatisfy(query -> assertThat(Api.onPort(port)
                                                .get("/api/v1/query?query="
                                                        + URLEncoder.encode(
                                                                query.replace("$__rate_interval", "1m")
                                                                        .replace("$job", "taintd"),
                                                                UTF_8))
                                                .ok()
                                                .at("/data/result"))
                                        .as(query)
                                        .isNotEmpty()));
            } finally {
                prometheus.destroyForcibly().onExit().join();
            }
        }
    }
}
