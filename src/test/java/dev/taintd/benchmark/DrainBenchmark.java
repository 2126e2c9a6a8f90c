package dev.taintd.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Drains on the built jar: how often jobs restart, and how long a very large drain holds others up. */
class DrainBenchmark {

    private static final String TEAM = "/v1/namespaces/team";

    @AutoClose
    private final RunningJar jar =
            RunningJar.on(TestDatabase.create()).withStockJvm().start();

    private final Load load = new Load(jar.port());
    private final Api api = jar.api();

    @Test
    void twoHundredNodesWithEightJobsAndFourServices() {
        load.rate(
                200,
                n -> new Load.Post(
                        "/v1/nodes",
                        "{'name': 'n%d', 'labels': {'pool': 'gpu', 'rack': 'r%d'}, 'capacity': {'cpu': '64', 'x.io/gpu': '8'}}"
                                .formatted(n, n % 10)));
        load.rate(
                8,
                n -> new Load.Post(
                        TEAM + "/jobs",
                        "{'name': 'train-%1$d', 'parallelism': 16, 'template': {'group': 'g%1$d', 'groupSize': 16, 'requests': {'x.io/gpu': '8'}}}"
                                .formatted(n)));
        load.rate(
                4,
                n -> new Load.Post(
                        TEAM + "/jobs",
                        "{'name': 'web-%1$d', 'parallelism': 12, 'template': {'labels': {'app': 'web-%1$d'}, 'ready': false, 'requests': {'cpu': '1', 'x.io/gpu': '1'}}}"
                                .formatted(n)));
        Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> reportReady() == 8 * 16 + 4 * 12);
        load.rate(
                4,
                n -> new Load.Post(
                        TEAM + "/disruption-budgets",
                        "{'name': 'web-%1$d', 'selector': {'matchLabels': {'app': 'web-%1$d'}}, 'maxUnavailable': 1}"
                                .formatted(n)));
        String start = api.get("/v1/events?after=now").ok().path("cursor").asString();

        AtomicInteger calls = new AtomicInteger(1);
        Figures.report(
                "its forecast of restarts",
                api.post(
                                "/v1/drains",
                                Map.of(
                                        "name",
                                        "kernel",
                                        "labelSelector",
                                        "pool=gpu",
                                        "maxUnavailable",
                                        "10%",
                                        "domainLabel",
                                        "rack"))
                        .ok()
                        .at("/forecast/restarts")
                        .valueStream()
                        .mapToInt(group -> group.path("times").asInt())
                        .sum());
        Awaitility.await().atMost(Duration.ofMinutes(10)).until(() -> {
            for (JsonNode node : items("/v1/drains/kernel/nodes?state=Drained")) {
                api.post("/v1/drains/kernel/nodes/" + node.path("name").asString() + "/complete")
                        .ok();
                calls.incrementAndGet();
            }
            reportReady();
            return api.get("/v1/drains/kernel").ok().path("phase").asString().equals("Done");
        });

        long restarts = items(TEAM + "/pods?phase=Evicted&limit=5000").stream()
                        .filter(pod -> pod.has("group"))
                        .count()
                / 16;
        Figures.report("drain 200 nodes: restarts of 8 jobs", (double) restarts);
        Figures.report("the operator's writes", calls.get());
        assertThat(restarts).isLessThanOrEqualTo(10);
        assertThat(calls).hasValue(201);
        assertNoBudgetWasBroken(start);
    }

    @Test
    void theForecastOfTwoHundredNodesAndFiveThousandPods() {
        load.rate(
                200,
                n -> new Load.Post(
                        "/v1/nodes",
                        "{'name': 'n%d', 'labels': {'pool': 'gpu'}, 'capacity': {'cpu': '128', 'x.io/gpu': '8'}}"
                                .formatted(n)));
        load.rate(
                128,
                n -> new Load.Post(
                        TEAM + "/pods",
                        "{'name': 'train-%1$d', 'nodeName': 'n%1$d', 'group': 'g%2$d', 'groupSize': 16, 'requests': {'x.io/gpu': '8'}}"
                                .formatted(n, n / 16)));
        load.rate(
                5000 - 128,
                n -> new Load.Post(
                        TEAM + "/pods",
                        "{'name': 'web-%d', 'nodeName': 'n%d', 'labels': {'app': 'web-%d'}, 'requests': {'cpu': '1'}}"
                                .formatted(n, n % 200, n % 7)));
        load.rate(
                7,
                n -> new Load.Post(
                        TEAM + "/disruption-budgets",
                        "{'name': 'web-%1$d', 'selector': {'matchLabels': {'app': 'web-%1$d'}}, 'minAvailable': 650}"
                                .formatted(n)));
        for (Object atOnce : List.of("10%", 1, "10%", 1, "10%", 1)) {
            Figures.report(
                    "forecast with maxUnavailable " + atOnce + ", s",
                    Figures.seconds(() -> assertThat(api.post(
                                            "/v1/drains?dryRun=true",
                                            Map.of(
                                                    "name",
                                                    "kernel",
                                                    "labelSelector",
                                                    "pool=gpu",
                                                    "maxUnavailable",
                                                    atOnce))
                                    .ok()
                                    .at("/forecast/evictions")
                                    .asInt())
                            .isGreaterThanOrEqualTo(5000)));
        }
    }

    /** The runs alternate, and the first two warm the JVM up. */
    @Test
    void aStandingDrainOverTenThousandHealthyNodes() {
        load.rate(10_000, n -> new Load.Post("/v1/nodes", "{'name': 'n%d', 'labels': {'pool': 'all'}}".formatted(n)));
        for (int run = 0; run < 10; run++) {
            boolean standing = run % 2 == 1;
            if (standing) {
                api.post(
                                "/v1/drains",
                                Map.of(
                                        "name",
                                        "repair",
                                        "labelSelector",
                                        "pool=all",
                                        "trigger",
                                        Map.of("keys", List.of("fault"))))
                        .ok();
            }
            int round = run;
            Figures.report(
                    "holds a second " + (standing ? "with" : "without") + " a standing drain",
                    load.rate(
                            10_000,
                            n -> new Load.Post(
                                    "/v1/nodes/n" + n + "/taints",
                                    "{'key': 'other', 'effect': 'NoSchedule', 'reason': '" + round + "'}")));
            api.delete("/v1/drains/repair");
        }
    }

    @Test
    void tenThousandNodes() {
        load.rate(
                10_000,
                n -> new Load.Post(
                        "/v1/nodes",
                        "{'name': 'n%d', 'labels': {'pool': 'all'}, 'capacity': {'cpu': '64'}}".formatted(n)));
        load.rate(
                30_000,
                n -> new Load.Post(
                        TEAM + "/pods",
                        "{'name': 'p%d', 'nodeName': 'n%d', 'requests': {'cpu': '1'}}".formatted(n, n % 10_000)));

        CompletableFuture<Void> drain = CompletableFuture.runAsync(
                () -> {
                    Figures.report(
                            "begin a drain of 10,000 nodes, s",
                            Figures.seconds(() -> api.post(
                                            "/v1/drains",
                                            Map.of("name", "all", "labelSelector", "pool=all", "maxUnavailable", "10%"))
                                    .ok()));
                    Figures.report(
                            "until 1,000 are Drained, s",
                            Figures.seconds(() -> Awaitility.await()
                                    .atMost(Duration.ofMinutes(5))
                                    .until(() -> api.get("/v1/drains/all")
                                                    .ok()
                                                    .at("/counts/drained")
                                                    .asInt()
                                            == 1000)));
                    Figures.report(
                            "cancel it, s",
                            Figures.seconds(() -> api.delete("/v1/drains/all").ok()));
                },
                work -> new Thread(work).start());
        double longest = 0;
        for (int n = 0; !drain.isDone(); n++) {
            Map<String, String> bystander = Map.of("name", "bystander-" + n, "schedulerName", "none");
            longest = Math.max(
                    longest,
                    Figures.seconds(() -> api.post(TEAM + "/pods", bystander).ok()));
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        drain.join();
        Figures.report("another caller's longest wait meanwhile, s", longest);
        assertThat(items("/v1/taints")).isEmpty();
    }

    /** @return how many pods are bound */
    private int reportReady() {
        List<JsonNode> bound = items(TEAM + "/pods?phase=Bound");
        bound.stream()
                .filter(pod -> !pod.path("ready").asBoolean())
                .forEach(pod -> api.patch(TEAM + "/pods/" + pod.path("name").asString(), Map.of("ready", true)));
        return bound.size();
    }

    private void assertNoBudgetWasBroken(String start) {
        Map<String, Integer> down = new HashMap<>();
        for (JsonNode event :
                items("/v1/events?limit=5000&type=dev.taintd.pod.evicted,dev.taintd.pod.updated&after=" + start)) {
            JsonNode pod = event.at("/data/pod");
            if (pod.path("labels").has("app") && pod.path("ready").asBoolean()) {
                assertThat(down.merge(pod.at("/labels/app").asString(), pod.has("disruption") ? 1 : -1, Integer::sum))
                        .isBetween(0, 1);
            }
        }
        assertThat(down).hasSize(4);
    }

    private List<JsonNode> items(String path) {
        return api.get(path).ok().path("items").valueStream().toList();
    }
}
