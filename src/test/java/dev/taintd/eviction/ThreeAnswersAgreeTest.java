package dev.taintd.eviction;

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

/** An evaluation, a preview and the eviction itself give a pod the same time. */
class ThreeAnswersAgreeTest extends Scenario {

    private static final List<String> KEYS = List.of("a", "b");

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

        return submit(
                name,
                on("n"),
                tolerating(KEYS.stream()
                        .map(key -> grace.get(key) < 0 ? tolerate(key) : tolerate(key, grace.get(key)))
                        .toArray(String[]::new)));
    }
}
