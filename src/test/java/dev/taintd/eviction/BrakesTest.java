package dev.taintd.eviction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrakesTest extends Scenario {

    private static final String DB = "'labels': {'app': 'db'}";

    @BeforeEach
    void twoNodes() {
        register("a");
        register("b");
    }

    @Test
    void aPauseHoldsEverybodyAndSparesThoseWhoseTaintGoes() {
        submit("doomed", on("a"));
        submit("lucky", on("b"));
        brake("{'paused': true, 'reason': 'incident'}");
        taint("a", "down");
        taint("b", "down");
        at(100);
        assertThat(heldBy()).containsExactly("Paused", "Paused");
        api.delete("/v1/nodes/a").expect(409);

        untaint("b", "down");
        brake("{'paused': false}");
        settle();

        assertThat(podsIn("Evicted")).containsExactly("doomed");
        assertThat(texts(
                        api.get("/v1/events?type=dev.taintd.eviction-policy.updated,dev.taintd.eviction-policy.created")
                                .ok()
                                .path("items"),
                        "/actor"))
                .containsExactly("anonymous", "anonymous");
    }

    @Test
    void theRateSavesUpOneSecondsWorth() {
        IntStream.range(0, 7).forEach(n -> submit("p" + n, on("a")));
        brake("{'paused': false, 'maxPerSecond': 2}");
        taint("a", "down");

        at(0);
        assertThat(heldBy()).hasSize(5).containsOnly("RateLimit");
        at(0.5);
        assertThat(heldBy()).hasSize(4);
        at(1000);
        assertThat(heldBy()).hasSize(2);
    }

    @Test
    void aBudgetHoldsItsOwnPodsUntilItsTimeIsUpAndDelaysNobodyElse() {
        IntStream.range(0, 3).forEach(n -> submit("db" + n, on("a"), DB));
        submit("other", on("a"), tolerating(tolerate("drain", 5)));
        budget("'minAvailable': 2");
        taint("a", "drain", "'respectBudgetsForSeconds': 60");

        at(59);
        assertThat(heldBy()).containsExactly("Budget", "Budget");
        at(60);

        assertThat(list(PODS).stream()
                        .filter(pod -> pod.at("/disruption/forced").asBoolean(false)))
                .hasSize(2);
        assertThat(podsIn("Bound")).isEmpty();
    }

    @Test
    void aHeldPodGoesAsSoonAsItsReplacementRuns() {
        submit("old", on("a"), DB);
        budget("'minAvailable': 1");
        taint("a", "drain", "'respectBudgetsForSeconds': 60");
        at(1);
        assertThat(phase("old")).isEqualTo("Bound");

        submit("new", DB);
        at(2);

        assertThat(podsIn("Evicted")).containsExactly("old");
    }

    @Test
    void aGroupIsHeldAsOne() {
        submit("rank0", on("a"), "'group': 'train'");
        submit("rank1", on("b"), "'group': 'train'", DB);
        budget("'minAvailable': 1");
        taint("a", "drain", "'respectBudgetsForSeconds': 60");

        at(1);
        assertThat(heldBy()).containsExactly("Budget", "Budget");
        api.post(PODS + "/rank0/eviction").expect(429);
        at(60);
        assertThat(List.of(reason("rank0"), reason("rank1")))
                .containsExactly("DeletionByTaintManager", "GroupMemberEvicted");
    }

    @ParameterizedTest(name = "{0} lets {1} of 7 go")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'minAvailable': 5                           | 2
            'minAvailable': '50%', 'expectedPods': 7    | 3
            'maxUnavailable': '50%', 'expectedPods': 7  | 4
            'maxUnavailable': 2, 'expectedPods': 8      | 1
            'maxUnavailable': 2                         | 0
            """)
    void theEvictionCallIsExactUnderConcurrency(String limit, int allowed) {
        IntStream.range(0, 7).forEach(n -> submit("p" + n, on("a"), DB));
        budget(limit);

        List<Integer> statuses = race(7, n -> api.post(PODS + "/p" + n + "/eviction"));

        assertThat(Collections.frequency(statuses, 200)).isEqualTo(allowed);
        assertThat(Collections.frequency(statuses, 429)).isEqualTo(7 - allowed);
    }

    @Test
    void aCapCountsNodesNotHolds() {
        brake("{'paused': false, 'taintLimits': [{'key': 'fw', 'maxNodes': 1}]}");
        taint("a", "fw");
        taint("a", "fw", "'holder': 'second'");

        api.post("/v1/nodes/b/taints", json("'fw:NoSchedule'")).expect(409);
        api.post("/v1/nodes", named("c", "'taints': ['fw:NoSchedule']")).expect(409);
        assertThat(taints("b")).isEmpty();
    }

    @Test
    void aPolicyMustStateThePause() {
        assertThat(faults(api.put("/v1/eviction-policy", json("{'maxPerSecond': 0}"))))
                .containsExactly("/paused", "/maxPerSecond");
    }

    private void brake(String policy) {
        api.put("/v1/eviction-policy", json(policy)).ok();
    }

    private void budget(String limit) {
        api.post(
                        "/v1/namespaces/team/disruption-budgets",
                        named("db", "'selector': {'matchLabels': {'app': 'db'}}", limit))
                .ok();
    }

    private List<String> heldBy() {
        return texts(api.get(PODS + "?phase=Bound").ok().path("items"), "/heldBy");
    }
}
