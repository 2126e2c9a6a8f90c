package dev.taintd.simulation;

import static dev.taintd.simulation.Calls.post;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** A drain's forecast must come true when its nodes come back in order, each after its replacements are ready. */
class ForecastSimulationTest {

    private static final String TEAM = "/v1/namespaces/team";

    /** A job's longest back-off is over by then, and so is a drain's patience with a budget. */
    private static final int TICKS_TO_REST = 8;

    private final Stage stage = new Stage();

    /** In seed 57 a group and a single pod go together, and the order of their replacements decides the rest. */
    static IntStream seeds() {
        return IntStream.concat(SimulationTest.seeds(), IntStream.of(57)).distinct();
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theForecastComesTrue(int seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        populate(random);
        rest();
        Step.Call drain = post(
                "/v1/drains",
                "{'name': 'd', 'labelSelector': 'pool=x', 'maxUnavailable': %d%s%s}",
                random.nextInt(1, 4),
                random.nextBoolean() ? ", 'domainLabel': 'rack'" : "",
                random.nextInt(4) == 0 ? ", 'letFinishSeconds': 10" : "");

        JsonNode forecast = stage.send(drain).ok().path("forecast");
        int waves = bringNodesBackInOrder();

        List<JsonNode> evicted = stage.get(TEAM + "/pods?phase=Evicted")
                .path("items")
                .valueStream()
                .toList();
        Map<String, Long> members = evicted.stream()
                .filter(pod -> pod.has("group"))
                .collect(Collectors.groupingBy(pod -> pod.path("group").asString(), Collectors.counting()));
        assertThat(forecast.path("blocked").valueStream().map(JsonNode::asString))
                .as("blocked in %s", drain)
                .containsExactlyElementsOf(stage.get("/v1/drains/d/nodes?state=Waiting,Draining")
                        .path("items")
                        .findValuesAsString("name"));
        assertThat(forecast.path("evictions").asInt())
                .as("evictions of %s", drain)
                .isEqualTo(evicted.size());
        assertThat(forecast.path("waves").asInt()).as("waves of %s", drain).isEqualTo(waves);
        assertThat(members)
                .isEqualTo(forecast.path("restarts")
                        .valueStream()
                        .collect(Collectors.toMap(
                                group -> group.path("group").asString(),
                                group -> group.path("times").asLong()
                                        * sizeOf(group.path("group").asString()))));
    }

    private void populate(Random random) {
        int nodes = random.nextInt(5, 10);
        IntStream.range(0, nodes)
                .forEach(n -> send(
                        "/v1/nodes",
                        "{'name': 'n%d', 'labels': {'pool': 'x', 'rack': 'r%d'}, 'capacity': {'cpu': '4'}}"
                                .formatted(n, n % 2)));
        for (int size = 2; size < nodes / 2 + 1 && size < 4; size++) {
            send(
                    TEAM + "/jobs",
                    "{'name': 'g%1$d', 'parallelism': %1$d, 'template': {'group': 'g%1$d', 'groupSize': %1$d, 'requests': {'cpu': '4'}}}"
                            .formatted(size));
        }
        rest();
        send(
                TEAM + "/jobs",
                "{'name': 'web', 'parallelism': %d, 'template': {'labels': {'app': 'web'}, 'requests': {'cpu': '1'}}}"
                        .formatted(random.nextInt(1, 5)));
        if (random.nextBoolean()) {
            send(
                    TEAM + "/disruption-budgets",
                    "{'name': 'web', 'selector': {'matchLabels': {'app': 'web'}}, 'maxUnavailable': 1}");
        }
    }

    /** @return how many nodes' turns followed one another */
    private int bringNodesBackInOrder() {
        Map<String, Integer> waves = new HashMap<>();
        Set<String> completed = new HashSet<>();
        int wave = 0;
        while (true) {
            rest();
            for (String node : nodesWith("draining")) {
                waves.putIfAbsent(node, wave + 1);
            }
            String next = nodesWith("drained").stream()
                    .filter(node -> !completed.contains(node))
                    .findFirst()
                    .orElse(null);
            if (next == null) {
                return waves.values().stream().mapToInt(one -> one).max().orElse(0);
            }
            stage.send(Calls.complete("d", next, false)).ok();
            completed.add(next);
            wave = Math.max(wave, waves.get(next));
        }
    }

    /** Until nothing happens for as long as anything could wait. */
    private void rest() {
        for (String before = ""; !before.equals(head()); ) {
            stage.runJobs();
            before = head();
            IntStream.range(0, TICKS_TO_REST).forEach(tick -> stage.tick());
            stage.runJobs();
        }
    }

    private String head() {
        return stage.get("/v1/events?after=now").path("cursor").asString();
    }

    private List<String> nodesWith(String step) {
        return stage.get("/v1/events?type=dev.taintd.drain.node-" + step)
                .path("items")
                .valueStream()
                .map(event -> event.at("/data/node").asString())
                .toList();
    }

    private void send(String path, String body) {
        stage.send(new Step.Call("POST", path, body)).ok();
    }

    private static int sizeOf(String group) {
        return Integer.parseInt(group.substring(1));
    }
}
