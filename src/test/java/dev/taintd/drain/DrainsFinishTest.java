package dev.taintd.drain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Two drains over one busy fleet, whose nodes fail, recover and vanish at random. The feed is the witness. */
class DrainsFinishTest extends DrainScenario {

    private static final int NODES = 9;
    private static final int REPLICAS = 4;

    private final Map<String, Integer> limits = new HashMap<>();

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("drains.seeds", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theLimitsHoldAndBothDrainsFinish(int seed) {
        Random random = new Random(seed);
        int mayBeDown = random.nextInt(1, 3);
        populate(mayBeDown);
        String start = head();
        for (String name : List.of("one", "two")) {
            limits.put(name, random.nextInt(1, 4));
            drain(
                    name,
                    "'key': '" + name + "'",
                    "'maxUnavailable': " + limits.get(name),
                    "'maxFailed': " + random.nextInt(2),
                    "'domainLabel': 'rack'");
        }

        for (int step = 1; !limits.keySet().stream().map(this::phaseOf).allMatch("Done"::equals); step++) {
            assertThat(step)
                    .as(() -> "stuck at " + list("/v1/drains/one/nodes") + list("/v1/drains/two/nodes"))
                    .isLessThan(200);
            runAt(step * 45);
            meddle(random, step);
        }

        assertThat(list("/v1/taints?key=one,two")).isEmpty();
        check(list("/v1/events?limit=5000&after=" + start), mayBeDown);
    }

    private void populate(int mayBeDown) {
        for (int n = 0; n < NODES; n++) {
            register("n" + n, "'labels': {'pool': 'a', 'rack': 'r" + n % 3 + "'}", "'capacity': {'cpu': '4'}");
        }
        api.post(
                        "/v1/namespaces/team/jobs",
                        named(
                                "train",
                                "'parallelism': 3",
                                "'template': {'group': 'g', 'groupSize': 3, 'requests': {'cpu': '3'}}"))
                .ok();
        api.post(
                        "/v1/namespaces/team/jobs",
                        named(
                                "web",
                                "'parallelism': " + REPLICAS,
                                "'template': {" + WEB + ", 'ready': false, 'requests': {'cpu': '1'}}"))
                .ok();
        settle();
        podsIn("Bound")
                .forEach(pod ->
                        api.patch(PODS + "/" + pod, json("{'ready': true}")).ok());
        budget("'maxUnavailable': " + mayBeDown);
    }

    private void meddle(Random random, int step) {
        list(PODS + "?phase=Bound").stream()
                .filter(pod -> !pod.path("ready").asBoolean() && random.nextBoolean())
                .forEach(pod -> api.patch(PODS + "/" + pod.path("name").asString(), json("{'ready': true}"))
                        .ok());
        for (String drain : List.of("one", "two")) {
            for (String node : nodesIn(drain, "Drained,Failed")) {
                switch (random.nextInt(step == 5 ? 1 : 5)) {
                    case 0 ->
                        (step == 5
                                        ? api.delete("/v1/nodes/" + node)
                                        : api.post(
                                                "/v1/drains/" + drain + "/nodes/" + node + "/complete",
                                                json("{'failed': true}")))
                                .ok();
                    case 1 -> {}
                    default -> complete(drain, node).ok();
                }
            }
        }
        for (JsonNode node : list("/v1/nodes")) {
            boolean ready = step > 25 || random.nextInt(15) > 0;
            if (ready == node.at("/conditions/state").asString("").equals("NotReady")) {
                api.post("/v1/nodes/" + node.path("name").asString() + "/heartbeat", Map.of("ready", ready))
                        .ok();
            }
        }
    }

    private void check(List<JsonNode> events, int mayBeDown) {
        Map<String, String> inHandOf = new HashMap<>();
        Set<String> notReady = new HashSet<>();
        Set<String> failed = new HashSet<>();
        Set<String> unhealthy = new HashSet<>();
        int healthy = REPLICAS;
        for (JsonNode event : events) {
            String type = event.path("type").asString();
            String node = event.path("subject").asString();
            String drain = event.at("/data/drain").stringValue("");
            if (type.endsWith("node-draining")) {
                assertThat(inHandOf.put(node, drain))
                        .as("who else has %s in hand", node)
                        .isNull();
                assertThat(inHandOf.keySet().stream()
                                .filter(name -> inHandOf.get(name).equals(drain))
                                .map(name -> name.charAt(1) % 3)
                                .distinct())
                        .hasSize(1);
                if (!notReady.contains(node) && !failed.contains(node)) {
                    assertThat(Stream.concat(inHandOf.keySet().stream(), notReady.stream())
                                    .distinct())
                            .hasSizeLessThanOrEqualTo(limits.get(drain));
                }
            } else if (type.endsWith("node-done") || type.endsWith("node-failed")) {
                inHandOf.remove(node, drain);
                if (type.endsWith("node-failed")) {
                    failed.add(node);
                }
            } else if (type.contains(".node.")) {
                notReady.remove(node);
                if (!type.endsWith("deleted")
                        && event.at("/data/node/conditions/state").asString("").equals("NotReady")) {
                    notReady.add(node);
                }
            } else if (event.at("/data/pod/labels").has("app")) {
                JsonNode pod = event.at("/data/pod");
                if (!pod.path("ready").asBoolean()) {
                    unhealthy.add(node);
                } else if (type.endsWith("evicted")) {
                    assertThat(--healthy)
                            .as("healthy pods after %s", event)
                            .isGreaterThanOrEqualTo(REPLICAS - mayBeDown);
                } else if (unhealthy.remove(node)) {
                    healthy++;
                }
            }
        }
        assertThat(inHandOf).isEmpty();
        assertThat(unhealthy.size() + healthy)
                .as("the replicas were followed")
                .isGreaterThanOrEqualTo(REPLICAS - mayBeDown);
    }
}
