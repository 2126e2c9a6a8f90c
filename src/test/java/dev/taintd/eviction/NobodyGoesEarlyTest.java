package dev.taintd.eviction;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Random holds, expiries, windows and brakes, checked against a model that knows only the contract. */
class NobodyGoesEarlyTest extends Scenario {

    private static final List<String> KEYS = List.of("a", "b");
    private static final int STEPS = 30;

    private record ModelHold(int from, int until) {}

    /** By key, then by holder. */
    private final Map<String, Map<String, ModelHold>> holds = Map.of("a", new HashMap<>(), "b", new HashMap<>());

    /** By pod and key: since when the pod has met that taint without a break. */
    private final Map<List<String>, Integer> metSince = new HashMap<>();

    /** By pod, then by key; a negative grace stands for ever. */
    private final Map<String, Map<String, Integer>> graces = new HashMap<>();

    private boolean paused;

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void podsGoExactlyWhenTheirTimeUnderALiveTaintIsUp(int seed) {
        Random random = new Random(seed);
        register("n");
        int evicted = 0;
        for (int second = 0; second < STEPS; second++) {
            jumpTo(second);
            observe(second);
            arrive("p" + second, random);
            act(second, random);
            observe(second);
            evictDue();

            List<String> due = paused ? List.of() : due(second);
            due.forEach(graces::remove);
            evicted += due.size();
            assertThat(podsIn("Bound")).as("at second %d", second).containsExactlyInAnyOrderElementsOf(graces.keySet());
        }
        assertThat(evicted).isPositive();
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(ints = {1, 2, 3})
    void evaluationPreviewAndEvictionAgree(int seed) {
        Random random = new Random(seed);
        register("n");
        Map<String, Long> evaluated = new HashMap<>();
        for (int n = 0; n < 15; n++) {
            JsonNode pod = arrive("p" + n, random);
            JsonNode verdict = api.post(
                            "/v1/evaluations",
                            Map.of(
                                    "pod",
                                    pod,
                                    "nodes",
                                    List.of(Map.of("name", "n", "taints", List.of("a:NoExecute", "b:NoExecute")))))
                    .ok()
                    .at("/nodes/0");
            if (verdict.hasNonNull("evictAfterSeconds")) {
                evaluated.put("p" + n, verdict.path("evictAfterSeconds").asLong());
            }
        }
        String change = json("{'all': true, 'add': ['a:NoExecute', 'b:NoExecute']}");
        Map<String, Long> previewed =
                items(api.post("/v1/taint-changes?dryRun=true", change).ok().path("evictions")).stream()
                        .collect(Collectors.toMap(
                                pod -> pod.path("name").asString(),
                                pod -> pod.path("evictAfterSeconds").asLong()));
        api.post("/v1/taint-changes", change).ok();
        IntStream.range(0, 8).forEach(Scenario::at);
        Map<String, Long> happened = list(PODS + "?phase=Evicted").stream()
                .collect(Collectors.toMap(
                        pod -> pod.path("name").asString(),
                        pod -> Duration.between(START, time(pod.at("/disruption/time")))
                                .toSeconds()));

        assertThat(happened).isNotEmpty().isEqualTo(previewed).isEqualTo(evaluated);
    }

    private JsonNode arrive(String name, Random random) {
        Map<String, Integer> grace = Map.of("a", random.nextInt(-2, 6), "b", random.nextInt(-2, 6));
        graces.put(name, grace);
        return submit(
                name,
                on("n"),
                tolerating(KEYS.stream()
                        .map(key -> grace.get(key) < 0 ? tolerate(key) : tolerate(key, grace.get(key)))
                        .toArray(String[]::new)));
    }

    private void act(int second, Random random) {
        String key = KEYS.get(random.nextInt(2));
        String holder = "h" + random.nextInt(2);
        int choice = random.nextInt(10);
        if (choice < 6) {
            int from = second + (random.nextBoolean() ? 0 : random.nextInt(1, 5));
            int ttl = random.nextBoolean() ? 1000 : random.nextInt(1, 6);
            holds.get(key).put(holder, new ModelHold(from, from + ttl));
            taint("n", key, "'holder': '" + holder + "'", "'startsAt': '" + second(from) + "'", "'ttlSeconds': " + ttl);
        } else if (choice < 9) {
            holds.get(key).remove(holder);
            untaint("n", key + "&holder=" + holder);
        } else {
            paused = !paused;
            api.patch("/v1/eviction-policy", Map.of("paused", paused)).ok();
        }
    }

    private void observe(int second) {
        for (String key : KEYS) {
            boolean inForce =
                    holds.get(key).values().stream().anyMatch(hold -> hold.from() <= second && second < hold.until());
            for (String pod : graces.keySet()) {
                metSince.compute(List.of(pod, key), (met, since) -> inForce ? requireNonNullElse(since, second) : null);
            }
        }
    }

    private List<String> due(int second) {
        return graces.keySet().stream()
                .filter(pod -> KEYS.stream().anyMatch(key -> {
                    Integer since = metSince.get(List.of(pod, key));
                    return since != null
                            && graces.get(pod).get(key) >= 0
                            && since + graces.get(pod).get(key) <= second;
                }))
                .toList();
    }
}
