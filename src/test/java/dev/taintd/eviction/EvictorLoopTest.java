package dev.taintd.eviction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import dev.taintd.support.LiveTaintd;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The evictor as it really runs: on its own thread, by the database's clock. */
class EvictorLoopTest {
    private static final String PODS = "/v1/namespaces/default/pods";
    private static final int HELD = 700;

    private final Api api = LiveTaintd.shared().emptied().api();

    @Test
    void moreHeldPodsThanABatchDelayNobodyAndGoAsSoonAsTheirBudgetAllows() {
        api.post("/v1/nodes", Map.of("name", "n")).ok();
        api.post(
                        "/v1/manifests",
                        IntStream.range(0, HELD)
                                .mapToObj(
                                        "{apiVersion: v1, kind: Pod, metadata: {name: db%d, labels: {app: db}}, spec: {nodeName: \"n\"}}"
                                                ::formatted)
                                .collect(Collectors.joining("\n---\n", "---\n", "\n")))
                .ok();
        api.post(
                        "/v1/namespaces/default/disruption-budgets",
                        Map.of(
                                "name",
                                "db",
                                "minAvailable",
                                HELD,
                                "selector",
                                Map.of("matchLabels", Map.of("app", "db"))))
                .ok();
        api.post("/v1/nodes/n/taints", Map.of("key", "drain", "effect", "NoExecute", "respectBudgetsForSeconds", 3600))
                .ok();

        api.post(PODS, Map.of("name", "behind-them", "nodeName", "n")).ok();
        await().untilAsserted(() -> assertThat(evicted()).containsExactly("behind-them"));

        api.patch("/v1/namespaces/default/disruption-budgets/db", Map.of("minAvailable", HELD - 3))
                .ok();
        await().untilAsserted(() -> assertThat(evicted()).hasSize(4));

        api.delete("/v1/namespaces/default/disruption-budgets/db").ok();
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(evicted()).hasSize(HELD + 1));
    }

    private List<String> evicted() {
        return api.get(PODS + "?phase=Evicted&limit=5000").ok().path("items").findValuesAsString("name").stream()
                .filter(name -> !name.equals("db"))
                .toList();
    }
}
