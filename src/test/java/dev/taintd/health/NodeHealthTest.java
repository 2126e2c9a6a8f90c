package dev.taintd.health;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeHealthTest extends Scenario {

    private static final List<String> EMPTIED = List.of("unreachable:NoSchedule", "unreachable:NoExecute");

    @Test
    void silenceFromBeforeANodeWasMonitoredDoesNotCount() {
        register("n");
        beat("n", "{}");
        at(0);
        at(100);
        api.patch("/v1/nodes/n", json("{'heartbeatTimeoutSeconds': 10}")).ok();
        at(109);

        assertThat(taints("n")).containsExactly("not-ready:NoSchedule");
    }

    @Test
    void aNodeIsClosedUntilItReportsAndItsConditionsComeAndGo() {
        register("n", "'heartbeatTimeoutSeconds': 60");
        api.post("/v1/nodes/n/taints", json("'node.kubernetes.io/disk-pressure:NoSchedule'"))
                .ok();
        assertThat(taints("n")).containsExactly("not-ready:NoSchedule", "disk-pressure:NoSchedule");

        beat("n", "{'diskPressure': true, 'memoryPressure': true, 'pidPressure': true, 'networkUnavailable': true}");
        assertThat(taints("n")).hasSize(4).doesNotContain("not-ready:NoSchedule");
        beat("n", "{}");
        assertThat(taints("n")).containsExactly("disk-pressure:NoSchedule");
    }

    @Test
    void anOverwriteOfOneOfItsKeysDoesNotGetInHealthsWay() {
        register("n", "'heartbeatTimeoutSeconds': 60");
        api.post(
                        "/v1/nodes/n/taints",
                        json(
                                "{'key': 'node.kubernetes.io/not-ready', 'value': 'x', 'effect': 'NoSchedule', 'overwrite': true}"))
                .ok();
        untaint("n", "node.kubernetes.io/not-ready");
        beat("n", "{}");

        assertThat(taints("n")).isEmpty();
    }

    @Test
    void aHeartbeatThatChangesNothingLeavesOnlyItsTime() {
        monitor("z", 60, "n");
        String before = head();
        at(5);
        beat("n", "{}");

        assertThat(head()).isEqualTo(before);
        assertThat(time(node("n").path("lastHeartbeat"))).isEqualTo(second(5));
    }

    @Test
    void aFlapBetweenNotReadyAndUnreachableKeepsTheCountdown() {
        monitor("z", 10_000, "healthy");
        monitor("z", 10, "n");
        submit("p", on("n"));
        at(9.999);
        assertThat(taints("n")).isEmpty();
        at(10);
        assertThat(taints("n")).isEqualTo(EMPTIED);

        at(12);
        beat("n", "{'ready': false}");
        assertThat(taints("n")).containsExactly("not-ready:NoSchedule", "not-ready:NoExecute");
        at(22);

        assertThat(taints("n")).isEqualTo(EMPTIED);
        assertThat(evictAt("p")).isEqualTo(second(310));
    }

    @Test
    void eachZoneEmptiesOneNodeEveryTenSeconds() {
        monitor("east", 10_000, "e0", "e1");
        monitor("east", 10, "e2", "e3");
        monitor("west", 10, "w0");

        at(10);
        at(19);
        assertThat(emptied()).containsExactly("e2", "w0");
        assertThat(node("e3").path("noExecuteWithheld").asString()).contains("waits its turn");
        at(20);
        assertThat(emptied()).containsExactly("e2", "e3", "w0");
    }

    @Test
    void aSmallZoneThatIsMostlyDownIsLeftAlone() {
        monitor("z", 10_000, "a", "b");
        monitor("z", 10, "c", "d", "e");
        at(10);
        at(1000);

        assertThat(emptied()).isEmpty();
        assertThat(list("/v1/zones").get(0).path("state").asString()).isEqualTo("PartialDisruption");
    }

    @Test
    void whenEveryZoneIsDownNobodyIsEmptiedAndAfterwardsAllGetTheirTimeAgain() {
        monitor("z", 10, "first");
        monitor("z", 20, "last");
        at(10);
        assertThat(emptied()).containsExactly("first");
        at(20);
        at(100);
        assertThat(emptied()).isEmpty();

        beat("last", "{}");
        at(109);
        assertThat(emptied()).isEmpty();
        at(110);
        assertThat(emptied()).containsExactly("first");
    }

    @Test
    void anOutageOfTaintdIsNotSilence() {
        monitor("z", 100_000, "healthy");
        monitor("z", 10, "n");

        jumpTo(7200);
        bean(HealthMonitor.class).pass();
        at(7200);
        at(7209);
        assertThat(taints("n")).isEmpty();
        at(7210);
        assertThat(taints("n")).isEqualTo(EMPTIED);
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(ints = {1, 2, 3, 4})
    void noFailedNodeIsForgottenAndNoHealthyOneStaysTainted(int seed) {
        Random random = new Random(seed);
        List<String> flaky = List.of("a", "b", "c", "d", "e");
        monitor("z", 10_000, "v", "w", "x", "y", "z");
        monitor("z", 6, flaky.toArray(String[]::new));
        Map<String, String> reports = new HashMap<>();
        for (int step = 1; step <= 30; step++) {
            at(4 * step);
            if (step <= 14) {
                // A node without a report is silent.
                String node = flaky.get(random.nextInt(flaky.size()));
                reports.compute(
                        node,
                        (name, last) ->
                                Arrays.asList("{}", "{'ready': false}", null).get(random.nextInt(3)));
            }
            reports.forEach(this::beat);
        }

        for (String node : flaky) {
            String key = reports.containsKey(node) ? "not-ready" : "unreachable";
            assertThat(taints(node))
                    .as(node)
                    .containsExactlyInAnyOrderElementsOf(
                            "{}".equals(reports.get(node))
                                    ? List.of()
                                    : List.of(key + ":NoSchedule", key + ":NoExecute"));
        }
    }

    private void monitor(String zone, int timeout, String... nodes) {
        for (String node : nodes) {
            register(
                    node,
                    "'heartbeatTimeoutSeconds': " + timeout,
                    "'labels': {'topology.kubernetes.io/zone': '" + zone + "'}");
            beat(node, "{}");
        }
        settle();
    }

    private void beat(String node, String conditions) {
        api.post("/v1/nodes/" + node + "/heartbeat", json(conditions)).expect(204);
    }

    private List<String> emptied() {
        return texts(api.get("/v1/taints?effect=NoExecute").ok().path("items"), "/node");
    }
}
