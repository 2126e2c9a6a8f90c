package dev.taintd.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One replica with its stock timeouts, which lives through all these tests, and a database that does not. */
@Tag("slow")
class DatabaseTroubleIT {

    private static Deployment deployment;
    private static RunningJar jar;
    private static Api api;

    @BeforeAll
    static void start() throws IOException {
        deployment = Deployment.of(1).start();
        jar = deployment.replicas().get(0).jar();
        api = jar.api().withTimeout(Duration.ofSeconds(20));
    }

    @AfterAll
    static void stop() throws IOException {
        deployment.close();
    }

    @Test
    void aCrashGives503AndLosesNoDeadline() throws IOException {
        register("crash").ok();
        api.post("/v1/namespaces/crash/pods", """
                {"name": "due", "nodeName": "crash", "tolerations": [{"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 2}]}
                """).ok();
        api.post("/v1/nodes/crash/taints", Map.of("key", "broken", "effect", "NoExecute"))
                .ok();

        deployment.postgres().crash();
        try {
            assertTheDatabaseIsAway();
        } finally {
            deployment.postgres().start();
            jar.awaitReady();
        }

        await().until(() -> api.get("/v1/namespaces/crash/pods/due").text().contains("\"phase\":\"Evicted\""));
        register("after-crash").expect(201);
    }

    @Test
    void aFrozenDatabaseGives503() throws IOException {
        deployment.postgres().freeze();
        try {
            assertTheDatabaseIsAway();
        } finally {
            deployment.postgres().thaw();
            jar.awaitReady();
        }

        register("after-freeze").expect(201);
    }

    @Test
    void aCommitOfUnknownOutcomeIs503AndSafeToSendAgain() {
        Map<String, String> pod = Map.of("name", "once", "uid", "chosen-uid", "schedulerName", "nobody");
        Proxy network = deployment.replicas().get(0).network();
        CompletableFuture<Void> lost = network.loseNextCommitAnswer();

        assertComeBackLater(api.post("/v1/namespaces/unknown/pods", pod));
        assertThat(lost).isDone();

        api.post("/v1/namespaces/unknown/pods", pod).expect(200);
        assertThat(api.get("/v1/events?namespace=unknown").ok().get("items")).hasSize(1);
    }

    /** As after a failover behind a proxy: the sessions that are open cannot write, and new ones can. */
    @Test
    void readOnlyConnectionsAreReplaced() {
        TestDatabase database = deployment.postgres().direct();
        database.execute("alter role current_user set default_transaction_read_only = on");
        try {
            deployment.replicas().get(0).network().cutAll();
            await().until(() -> register("read-only").status() == 503 && jar.isReady());
            assertComeBackLater(register("read-only"));
        } finally {
            database.execute("begin read write; alter role current_user reset default_transaction_read_only; commit");
        }

        await().atMost(Load.PATIENCE).until(() -> register("read-only").status() == 201);
    }

    /** More callers than the web server has threads, and all of them get their answer. */
    private static void assertTheDatabaseIsAway() {
        List<Api.Reply> replies =
                Crowd.of(500, number -> number % 2 == 0 ? api.get("/v1/nodes") : register("away-" + number));
        assertThat(replies).allMatch(Journal::saysRetry);

        assertComeBackLater(api.get("/v1/pods"));
        assertComeBackLater(api.get("/v1/events"));
        assertComeBackLater(register("away"));
        api.get("/actuator/health/readiness").expect(503);
        api.get("/actuator/health/liveness").expect(200);
        await().atMost(Load.PATIENCE)
                .untilAsserted(() -> assertThat(api.get("/actuator/prometheus").text())
                        .contains("taintd_database_up 0.0", "taintd_pods_overdue NaN"));
    }

    private static void assertComeBackLater(Api.Reply reply) {
        assertThat(reply.expect(503).get("type").asString()).isEqualTo("urn:taintd:problem:unavailable");
        assertThat(reply.header("Retry-After")).isEqualTo("1");
    }

    private static Api.Reply register(String node) {
        return api.post("/v1/nodes", Map.of("name", node));
    }
}
