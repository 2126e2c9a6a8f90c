package dev.taintd.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import dev.taintd.webhook.Receiver.Answer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class WebhookIT {

    private static final String ALLOWED = "--taintd.webhooks.allowed-hosts=127.0.0.1";
    private static final int EVENTS = 100;

    @Test
    void twoReplicasDeliverInOneOrderAndAKillInMidRequestLosesNothing() {
        TestDatabase database = TestDatabase.create();
        try (Receiver receiver = new Receiver();
                RunningJar first = RunningJar.on(database, ALLOWED).launch();
                RunningJar second = RunningJar.on(database, ALLOWED).launch()) {
            List<RunningJar> replicas = List.of(first.awaitReady(), second.awaitReady());
            receiver.answer(request -> request.body().contains("\"node-50\"") ? Answer.NONE : Answer.OK);
            first.api()
                    .post("/v1/webhooks", Map.of("name", "hook", "url", receiver.url()))
                    .ok();
            List<String> nodes = new ArrayList<>();
            for (int n = 0; n < EVENTS; n++) {
                nodes.add("node-" + n);
                replicas.get(n % 2)
                        .api()
                        .post("/v1/nodes", Map.of("name", nodes.get(n)))
                        .ok();
            }
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> receiver.subjects().contains("node-50"));

            replicas.forEach(RunningJar::kill);
            receiver.answer(Answer.OK);
            second.start();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> receiver.subjects().contains(nodes.get(EVENTS - 1)));

            nodes.add(50, "node-50");
            assertThat(receiver.subjects()).isEqualTo(nodes);
        }
    }

    @Test
    void aHostWithAnUnderscoreIsNamedInTheRequestAndAFamilyOfTypesIsDelivered(@TempDir Path folder) throws IOException {
        Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 my_hooks localhost\n");
        try (Receiver receiver = new Receiver();
                RunningJar jar = RunningJar.on(TestDatabase.create(), "--taintd.webhooks.allowed-hosts=my_hooks")
                        .jvmOptions("-Djdk.net.hosts.file=" + hosts)
                        .start()) {
            String url = receiver.url().replace("127.0.0.1", "my_hooks");
            jar.api()
                    .post("/v1/webhooks", Map.of("name", "hook", "url", url, "types", List.of("dev.taintd.node.*")))
                    .ok();

            jar.api().post("/v1/runtime-classes", Map.of("name", "unwanted")).ok();
            jar.api().post("/v1/nodes", Map.of("name", "a")).ok();

            assertThat(receiver.awaitRequests(1).get(0).headers().getFirst("Host"))
                    .isEqualTo(URI.create(url).getAuthority());
            assertThat(receiver.subjects()).containsExactly("a");
        }
    }
}
