package dev.taintd.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;

class PlacementTest extends Scenario {

    private static final String ONE_CPU = "'requests': {'cpu': '1'}";

    @Test
    void roomThatComesFreeInPiecesIsKeptForThePreemptor() {
        register("n", "'capacity': {'cpu': '2'}");
        List.of("low1", "low2", "low3").forEach(name -> submit(name, ONE_CPU, "'stopTimeoutSeconds': 600"));
        submit("high", "'requests': {'cpu': '2'}", "'priority': 9");

        api.post(PODS + "/low1/finish").ok();
        settle();
        submit("low4", ONE_CPU);
        api.post(PODS + "/low2/finish").ok();
        settle();

        assertThat(podsIn("Bound")).containsExactly("high");
        assertThat(podsIn("Pending")).containsExactly("low3", "low4");
    }

    @Test
    void twoReplicasNeverOverfillANodeAndSeeEachOthersWrites() {
        try (ConfigurableApplicationContext replica = start()) {
            List<Api> both = List.of(api, apiOf(replica));
            List.of("a", "b", "c").forEach(name -> register(name, "'capacity': {'cpu': '4'}"));

            assertThat(race(40, n -> both.get(n % 2).post(PODS, named("p" + n, ONE_CPU))))
                    .containsOnly(201);
            assertThat(texts(api.get(PODS + "?phase=Bound").ok().path("items"), "/nodeName").stream()
                            .sorted()
                            .collect(Collectors.joining()))
                    .isEqualTo("aaaabbbbcccc");

            api.post(PODS + "/" + podsIn("Bound").get(0) + "/finish").ok();
            api.post("/v1/priority-classes", named("low", "'value': -1")).ok();
            String question = json("{'pod': {" + ONE_CPU + ", 'priorityClassName': 'low'}}");
            assertThat(both.get(1).post("/v1/evaluations", question).ok())
                    .isEqualTo(api.post("/v1/evaluations", question).ok());
        }
    }

    @Test
    void pendingPodsAreTriedAgainByPriorityAndSayWhyTheyWait() {
        register("n", "'capacity': {'cpu': '2'}", "'taints': ['boot:NoSchedule']");
        submit("a-low", ONE_CPU, "'priority': 1");
        submit("b-too-big", "'requests': {'cpu': '3'}", "'priority': 9");
        submit("c-high", ONE_CPU, "'priority': 5");
        submit("d-low", ONE_CPU, "'priority': 1");
        submit("e-foreign", "'schedulerName': 'mine'");
        settle();
        assertThat(pod("a-low").path("pendingReason").asString()).contains("boot:NoSchedule");

        untaint("n", "boot");
        settle();

        assertThat(podsIn("Bound")).containsExactly("a-low", "c-high");
        assertThat(pod("d-low").path("pendingReason").asString())
                .isEqualTo("0/1 nodes are available: 1 Insufficient cpu.");
    }

    @Test
    void aNewTolerationGetsAPendingPodPlacedAtOnce() {
        register("n", "'taints': ['spot:NoSchedule']");
        submit("p");

        assertThat(api.patch(PODS + "/p", json("{" + tolerating(tolerate("spot")) + "}"))
                        .ok()
                        .path("nodeName")
                        .asString())
                .isEqualTo("n");
    }

    @Test
    void preemptionAvoidsABudgetAndHeedsThePolicy() {
        register("a", "'capacity': {'cpu': '1'}");
        register("b", "'capacity': {'cpu': '1'}");
        submit("guarded", on("a"), ONE_CPU, "'labels': {'app': 'db'}");
        submit("free", on("b"), ONE_CPU, "'priority': 5");
        api.post(
                        "/v1/namespaces/team/disruption-budgets",
                        named("db", "'selector': {'matchLabels': {'app': 'db'}}", "'minAvailable': 1"))
                .ok();
        api.post("/v1/priority-classes", named("polite", "'value': 100", "'preemptionPolicy': 'Never'"))
                .ok();

        submit("polite", ONE_CPU, "'priorityClassName': 'polite'");
        settle();
        assertThat(podsIn("Evicted")).isEmpty();

        submit("critical", ONE_CPU, "'priorityClassName': 'system-node-critical'");
        assertThat(podsIn("Bound")).containsExactly("critical", "guarded");
    }

    @Test
    void overheadTakesRoomAndAnEvaluationSaysWhoAddedEachToleration() {
        register("n", "'capacity': {'cpu': '1'}");
        api.post("/v1/namespaces", named("team", "'defaultTolerations': [" + tolerate("team") + "]"))
                .ok();
        api.post("/v1/runtime-classes", named("vm", "'overhead': {'cpu': '1m'}", tolerating(tolerate("vm"))))
                .ok();

        JsonNode evaluation = api.post(
                        "/v1/evaluations",
                        json("{'namespace': 'team', 'pod': {'runtimeClassName': 'vm', " + ONE_CPU + "}}"))
                .ok();

        assertThat(evaluation.path("schedulable").asInt()).isZero();
        assertThat(texts(evaluation.at("/pod/addedTolerations"), "/by"))
                .containsExactly(
                        "DefaultTolerationSeconds", "DefaultTolerationSeconds", "NamespaceDefault", "RuntimeClass");
        assertThat(api.withHeader("Accept", "text/plain")
                        .post("/v1/evaluations", "{}")
                        .text())
                .contains("NODE  FITS", "n     yes");
    }

    @Test
    void inlineNodesAreListedByNameAndAdmissionsOwnTolerationsAreNoNearMiss() {
        JsonNode evaluation = api.post(
                        "/v1/evaluations",
                        json(
                                "{'nodes': [{'name': 'c'}, {'name': 'a', 'taints': ['node.kubernetes.io/unreachable:NoSchedule']}, {'name': 'b'}]}"))
                .ok();

        assertThat(texts(evaluation.path("nodes"), "/name")).containsExactly("b", "c", "a");
        assertThat(evaluation.path("warnings")).isEmpty();
    }

    @Test
    void aBadShapeOrWeightNamesItsSetting() {
        assertThatThrownBy(() -> new PlacementSettings(true, "0:0,100:11", "cpu:1"))
                .hasMessageContaining("taintd.placement.shape");
        assertThatThrownBy(() -> new PlacementSettings(true, null, "cpu:0"))
                .hasMessageContaining("taintd.placement.resource-weights");
    }
}
