package dev.taintd.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.taintd.support.Api;
import dev.taintd.support.LiveTaintd;
import dev.taintd.support.NeedsPrograms;
import dev.taintd.support.Programs;
import dev.taintd.support.RunningJar;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A real Prometheus and Alertmanager with the examples' configuration, and a stand-in for dcgm-exporter. */
@NeedsPrograms
class AlertmanagerTest {

    /** The labels are those that dcgm-exporter sends. */
    private static final String METRIC = """
            DCGM_FI_DEV_XID_ERRORS{gpu="1",UUID="GPU-00000000-0000-0000-0000-000000000001",pci_bus_id="00000000:0F:00.0",\
            device="nvidia1",modelName="NVIDIA H100 80GB HBM3",Hostname="gpu-1",DCGM_FI_DRIVER_VERSION="550.54.15"} %d
            """;

    private final LiveTaintd taintd = LiveTaintd.shared().emptied();
    private final Api api = taintd.api();
    private final List<Process> programs = new ArrayList<>();
    private final AtomicInteger xid = new AtomicInteger();
    private final List<String> pages = new CopyOnWriteArrayList<>();
    private final int alertmanagerPort = RunningJar.freePort();

    private HttpServer standIns;

    @TempDir
    Path folder;

    @BeforeEach
    void startAlertmanager() throws IOException {
        standIns = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        standIns.createContext("/metrics", call -> answer(call, METRIC.formatted(xid.get())));
        standIns.createContext("/pager", call -> {
            pages.add(Api.JSON
                    .readTree(call.getRequestBody())
                    .at("/groupLabels/alertname")
                    .asString());
            answer(call, "{}");
        });
        standIns.start();
        String configuration = Files.readString(Path.of("examples/alertmanager.yaml"))
                .replace("localhost:8080", "127.0.0.1:" + taintd.port())
                .replace("group_by: [alertname]", "group_by: [alertname]\n  group_wait: 0s")
                .replaceAll("(group_wait|group_interval): 5s", "$1: 200ms")
                .replace(
                        "- name: pager",
                        "- name: pager\n    webhook_configs: [{url: 'http://127.0.0.1:"
                                + standIns.getAddress().getPort() + "/pager'}]");
        start(
                "prometheus-alertmanager",
                "--config.file=" + Files.writeString(folder.resolve("alertmanager.yaml"), configuration),
                "--storage.path=" + folder,
                "--web.listen-address=127.0.0.1:" + alertmanagerPort,
                "--cluster.listen-address=");
        soon(() -> assertThat(Api.onPort(alertmanagerPort).get("/-/ready").status())
                .isEqualTo(200));
    }

    @AfterEach
    void stop() {
        programs.forEach(program -> program.destroyForcibly().onExit().join());
        standIns.stop(0);
    }

    @Test
    void aGpuFaultPagesAndKeepsItsNodeClosedUntilItIsTested() throws IOException {
        api.post("/v1/nodes", """
                {"name": "gpu-1", "addresses": ["127.0.0.1"], "devices": [{"name": "gpu-1", "driver": "gpu.nvidia.com"}]}""").ok();
        api.post("/v1/drains", """
                {"name": "repair", "nodeNames": ["gpu-1"], "trigger": {"keys": ["gpu-fault"]}, "verify": {"namespace": "ops", "template": {}}}""").ok();
        startPrometheus();

        xid.set(79);
        soon(() -> assertThat(entry().path("state").asString()).isEqualTo("Drained"));
        assertThat(entry().at("/cause/device/name").asString()).isEqualTo("gpu-1");
        assertThat(entry().at("/cause/reason").asString()).isEqualTo("GpuFault: XID 79 on GPU 1");
        soon(() -> assertThat(pages).contains("GpuFault"));

        xid.set(0);
        soon(() ->
                assertThat(api.get("/v1/taints").ok().findValuesAsString("key")).containsOnly("maintenance"));
        assertThat(api.post("/v1/drains/repair/nodes/gpu-1/complete")
                        .ok()
                        .path("state")
                        .asString())
                .isEqualTo("Verifying");
    }

    @Test
    void aSpotNoticeClosesAndEmptiesItsNodeAndPages() {
        api.post("/v1/nodes", Map.of("name", "spot-1")).ok();

        Api.onPort(alertmanagerPort).post("/api/v2/alerts", """
                [{"labels": {"alertname": "SpotInterruption", "instance": "spot-1.internal:9100"}}]""").ok();

        soon(() -> assertThat(api.get("/v1/taints").ok().findValuesAsString("effect"))
                .containsExactlyInAnyOrder("NoExecute", "NoSchedule"));
        soon(() -> assertThat(pages).contains("SpotInterruption"));
    }

    private void startPrometheus() throws IOException {
        Path configuration = Files.writeString(folder.resolve("prometheus.yaml"), """
                global: {scrape_interval: 200ms, evaluation_interval: 200ms}
                rule_files: ['%s']
                alerting: {alertmanagers: [{static_configs: [{targets: ['127.0.0.1:%d']}]}]}
                scrape_configs: [{job_name: dcgm, static_configs: [{targets: ['127.0.0.1:%d']}]}]
                """.formatted(
                        Path.of("examples/gpu-alerts.yaml").toAbsolutePath(),
                        alertmanagerPort,
                        standIns.getAddress().getPort()));
        start(
                "prometheus",
                "--config.file=" + configuration,
                "--storage.tsdb.path=" + folder.resolve("tsdb"),
                "--rules.alert.resend-delay=1s",
                "--web.listen-address=127.0.0.1:" + RunningJar.freePort());
    }

    private void start(String program, String... flags) throws IOException {
        programs.add(new ProcessBuilder(Stream.concat(Stream.of(Programs.need(program)), Stream.of(flags))
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(program + ".log").toFile())
                .start());
    }

    private JsonNode entry() {
        return api.get("/v1/drains/repair/nodes/gpu-1").ok();
    }

    private static void answer(HttpExchange call, String text) throws IOException {
        byte[] body = text.getBytes(StandardCharsets.UTF_8);
        call.getResponseHeaders().add("Content-Type", "text/plain; version=0.0.4");
        call.sendResponseHeaders(200, body.length);
        try (OutputStream out = call.getResponseBody()) {
            out.write(body);
        }
    }

    private static void soon(ThrowingRunnable assertion) {
        await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(assertion);
    }
}
