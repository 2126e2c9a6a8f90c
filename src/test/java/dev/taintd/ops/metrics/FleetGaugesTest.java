package dev.taintd.ops.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FleetGaugesTest extends Scenario {

    @Test
    void theyCountNodesByTheTaintsInForceAndPodsByWhatTheyWaitFor() {
        register("a", "'taints': ['x:NoSchedule', 'y:NoSchedule']");
        register("b", "'taints': ['x:NoSchedule']");
        submit("pending");
        submit("counting", on("b"), tolerating(tolerate("drain", 60)));
        submit("stopping", on("b"), "'stopTimeoutSeconds': 60");
        taint("a", "window", "'startsAt': '" + second(3600) + "'");
        taint("b", "drain");
        at(5);

        assertThat(scrape())
                .contains(
                        "taintd_database_up 1.0",
                        "taintd_nodes 2.0",
                        "taintd_nodes_tainted{effect=\"NoSchedule\"} 2.0",
                        "taintd_nodes_tainted{effect=\"NoExecute\"} 1.0",
                        "taintd_nodes_tainted{effect=\"PreferNoSchedule\"} 0.0",
                        "taintd_pods_pending 1.0",
                        "taintd_pods_counting_down 1.0",
                        "taintd_pods_stopping 1.0",
                        "taintd_pods_overdue 0.0");
    }

    @Test
    void aLatePodIsOverdueUnlessABrakeHoldsIt() {
        register("a");
        register("b");
        api.post("/v1/namespaces/team/disruption-budgets", named("all", "'selector': {}", "'minAvailable': 2"))
                .ok();
        submit("guarded", on("a"));
        submit("plain", on("b"));
        taint("a", "drain", "'respectBudgetsForSeconds': 60");
        taint("b", "drain");

        jumpTo(0.5);
        assertThat(scrape()).contains("taintd_pods_overdue 0.0", "taintd_pods_held{by=\"Budget\"} 0.0");

        jumpTo(2);
        assertThat(scrape()).contains("taintd_pods_overdue 1.0", "taintd_pods_held{by=\"Budget\"} 1.0");

        api.put("/v1/eviction-policy", json("{'paused': true}")).ok();
        assertThat(scrape())
                .contains(
                        "taintd_pods_overdue 0.0",
                        "taintd_pods_held{by=\"Paused\"} 2.0",
                        "taintd_evictions_paused 1.0");
    }

    @Test
    void heldPodsAreAllCountedThoughNotAllAreExamined() {
        register("a", "'taints': ['drain:NoExecute']");
        api.put("/v1/eviction-policy", json("{'paused': false, 'maxPerSecond': 1}"))
                .ok();
        String pod =
                "{'apiVersion': 'v1', 'kind': 'Pod', 'metadata': {'name': 'p%d'}, 'spec': {'nodeName': 'a', 'containers': [{'name': 'c'}]}}";
        String pods =
                IntStream.range(0, 1005).mapToObj(number -> json(pod, number)).collect(Collectors.joining(","));
        api.post("/v1/manifests", json("{'apiVersion': 'v1', 'kind': 'List', 'items': [%s]}", pods))
                .ok();
        jumpTo(2);

        assertThat(scrape()).contains("taintd_pods_overdue 0.0", "taintd_pods_held{by=\"RateLimit\"} 1005.0");
    }

    @Test
    void aDrainShowsItsNodesAndHowLongItHasStoodStill() {
        register("a");
        register("b");
        api.post("/v1/drains", named("d", "'nodeNames': ['a', 'b']")).ok();
        at(1);
        at(61);
        assertThat(scrape())
                .contains(
                        "taintd_drains{phase=\"Running\"} 1.0",
                        "taintd_drain_nodes{state=\"Drained\"} 1.0",
                        "taintd_drain_idle_seconds 60.0");

        api.post("/v1/drains/d/nodes/a/complete", json("{'failed': true}")).ok();
        assertThat(scrape()).contains("taintd_drains{phase=\"Halted\"} 1.0", "taintd_drain_idle_seconds 0.0");
    }

    private List<String> scrape() {
        bean(FleetGauges.class).pass();
        return api.get("/actuator/prometheus")
                .text()
                .lines()
                .filter(line -> line.startsWith("taintd_"))
                .toList();
    }
}
