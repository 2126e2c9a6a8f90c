package dev.taintd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import dev.taintd.support.NeedsPrograms;
import dev.taintd.support.Programs;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import dev.taintd.webhook.Receiver;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The jar among what operators put around it. */
@NeedsPrograms
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the programs are started from a Unix shell")
class SurroundingsIT {
    @TempDir
    Path folder;

    @Test
    void behindPgBouncerInTransactionMode() throws IOException {
        TestDatabase database = TestDatabase.create();
        URI server = URI.create(database.url().replaceFirst("^jdbc:", ""));
        int port = RunningJar.freePort();
        Path users = Files.writeString(
                folder.resolve("users"), "\"%s\" \"%s\"%n".formatted(database.username(), database.password()));
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                * = host=%s port=%d
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                pool_mode = transaction
                default_pool_size = 5
                server_round_robin = 1
                %s
                """.formatted(
                        server.getHost(),
                        server.getPort(),
                        port,
                        users,
                        System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Process pooler = new ProcessBuilder(Programs.need("pgbouncer"), "--quiet", settings.toString()).start();
        TestDatabase pooled = new TestDatabase(
                "jdbc:postgresql://127.0.0.1:" + port + server.getPath(), database.username(), database.password());

        try (RunningJar jar = RunningJar.on(pooled).start()) {
            Api api = jar.api();
            IntStream.range(0, 100).parallel().forEach(n -> {
                api.post("/v1/nodes", Map.of("name", "node-" + n)).expect(201);
                api.post("/v1/namespaces/team/pods", Map.of("name", "pod-" + n, "nodeName", "node-" + n))
                        .expect(201);
                api.post("/v1/nodes/node-" + n + "/taints", "\"broken:NoExecute\"")
                        .ok();
                api.get("/v1/pods?nodeName=node-" + n).ok();
            });

            await().untilAsserted(() -> assertThat(api.get("/v1/events?type=dev.taintd.pod.evicted")
                            .ok()
                            .get("items"))
                    .hasSize(100));
            assertThat(jar.log()).contains("statements are not prepared").doesNotContain("ERROR");
        } finally {
            pooler.destroyForcibly().onExit().join();
        }
    }

    @Test
    void inATimeZoneThatTheServerDoesNotKnow() {
        try (RunningJar jar = RunningJar.on(TestDatabase.create())
                .jvmOptions("-Duser.timezone=VST")
                .start()) {
            jar.api().post("/v1/nodes", Map.of("name", "a")).expect(201);
            assertThat(jar.log()).as("without a pooler").doesNotContain("statements are not prepared");
        }
    }

    @Test
    void withAWebhookWhoseHostHasAnUnderscore() throws IOException {
        Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost my_receiver\n");
        try (Receiver receiver = new Receiver();
                RunningJar jar = RunningJar.on(TestDatabase.create(), "--taintd.webhooks.allowed-hosts=my_receiver")
                        .jvmOptions("-Djdk.net.hosts.file=" + hosts)
                        .start()) {
            Api api = jar.api();
            api.post(
                            "/v1/webhooks",
                            Map.of("name", "hook", "url", receiver.url().replace("127.0.0.1", "my_receiver")))
                    .expect(201);
            api.post("/v1/nodes", Map.of("name", "a")).ok();

            await().untilAsserted(() -> assertThat(receiver.subjects()).contains("a"));
            assertThat(api.post("/v1/webhooks", Map.of("name", "other", "url", "http://other_receiver/"))
                            .expect(422)
                            .toString())
                    .contains("other_receiver is not in");
        }
    }

    @Test
    void withTheManualsCommandsForTlsAndKubectl() throws IOException {
        Stream.of("openssl", "kubectl").forEach(Programs::need);
        String port = Integer.toString(RunningJar.freePort());
        Map<String, String> variables = new HashMap<>(TestDatabase.create().environment());
        variables.putAll(Map.of("SERVER_PORT", port, "HOME", folder.toString()));
        Files.createSymbolicLink(folder.resolve("target"), Path.of("target").toAbsolutePath());

        String printed = Programs.bash(
                "trap 'kill $!; wait' EXIT\n"
                        + Programs.blockOf("docs/kubectl.md", "openssl req").replace("8080", port) + """
                for attempt in $(seq 180); do kubectl get namespaces 2>/dev/null && break; sleep 1; done
                kubectl get --raw /v1/whoami
                """,
                folder,
                variables);

        assertThat(printed).contains("\"name\":\"admin\"");
    }
}
