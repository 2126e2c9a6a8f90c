package dev.taintd.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class NodesTest extends Scenario {

    private final Api anyVersion = api.withHeader("If-Match", "*");

    @Test
    void aCordonAskedForOutlastsSomebodyElsesAndIsClearedByFlagOrList() {
        register("n");
        api.post(
                        "/v1/nodes/n/taints",
                        json("{'key': 'node.kubernetes.io/unschedulable', 'effect': 'NoSchedule', 'holder': 'bot'}"))
                .ok();
        for (String clearing : List.of("{'unschedulable': null}", "{'taints': []}")) {
            api.patch("/v1/nodes/n", json("{'unschedulable': true}")).ok();
            assertThat(untaint("n", "node.kubernetes.io/unschedulable&holder=bot")
                            .path("unschedulable")
                            .asBoolean())
                    .isTrue();

            assertThat(anyVersion.patch("/v1/nodes/n", json(clearing)).ok().path("taints"))
                    .isEmpty();
        }
    }

    @Test
    void theBodyThatRegisteredANodeCanBeSentAgain() {
        String taints = "'taints': [{'key': 'a', 'effect': 'NoSchedule', 'holder': 'bot', 'reason': 'why'}]";
        JsonNode node = register("n", taints);

        assertThat(api.put("/v1/nodes/n", named("n", taints)).ok()).isEqualTo(node);
    }

    @Test
    void whatWasReadCanBeSentBackAndChangesNothing() {
        register(
                "n",
                "'unschedulable': true",
                "'heartbeatTimeoutSeconds': 60",
                "'capacity': {'cpu': 1.5}",
                "'devices': [{'name': 'g', 'driver': 'd', 'taints': ['x:None']}]");
        taint("n", "m", "'holder': 'planner'", "'startsAt': '" + second(100) + "'", "'ttlSeconds': 5");
        JsonNode node = node("n");
        String before = head();

        assertThat(api.put("/v1/nodes/n", node).ok().path("version")).isEqualTo(node.path("version"));
        assertThat(head()).isEqualTo(before);
    }

    @Test
    void aWholeListTouchesOnlyTheCallersHoldsAndNeedsAVersion() {
        String stale =
                register("n", "'taints': ['mine:NoSchedule']").path("version").asString();
        taint("n", "theirs", "'holder': 'bot'");
        String list = json("{'taints': ['new:NoSchedule']}");

        api.patch("/v1/nodes/n", list).expect(428);
        api.withHeader("If-Match", '"' + stale + '"').patch("/v1/nodes/n", list).expect(412);
        api.withHeader("If-Match", api.get("/v1/nodes/n").header("ETag"))
                .patch("/v1/nodes/n", list)
                .ok();

        assertThat(taints("n")).containsExactly("theirs:NoExecute", "new:NoSchedule");
    }

    @Test
    void theFlagAddsAndReleasesTheCallersCordon() {
        register("n");
        assertThat(api.patch("/v1/nodes/n", json("{'unschedulable': true}"))
                        .ok()
                        .at("/taints/0/key")
                        .asString())
                .endsWith("/unschedulable");
        api.post(
                        "/v1/nodes/n/taints",
                        json("{'key': 'node.kubernetes.io/unschedulable', 'effect': 'NoSchedule', 'holder': 'bot'}"))
                .ok();

        JsonNode node =
                api.patch("/v1/nodes/n", json("{'unschedulable': false}")).ok();

        assertThat(node.path("unschedulable").asBoolean()).isTrue();
        assertThat(texts(node.at("/taints/0/holds"), "/holder")).containsExactly("bot");
    }

    @Test
    void releasingWhatOnlyOthersHoldNamesThem() {
        register("n");
        taint("n", "a", "'holder': 'bot'", "'reason': 'ticket 41'");

        assertThat(api.delete("/v1/nodes/n/taints?key=a")
                        .expect(409)
                        .path("detail")
                        .asString())
                .contains("bot");
        untaint("n", "a&holder=somebody");
        untaint("n", "a&force=true");
        untaint("n", "a");

        assertThat(list("/v1/events?node=n"))
                .hasSize(3)
                .last()
                .satisfies(event -> assertThat(
                                event.at("/data/removed/0/holds/0/reason").asString())
                        .isEqualTo("ticket 41"));
    }

    @Test
    void concurrentWritersDoNotEraseEachOther() {
        register("n");

        assertThat(race(30, n -> api.post("/v1/nodes/n/taints", json("'k%d:NoSchedule'", n))))
                .containsOnly(200);
        assertThat(taints("n")).hasSize(30);
    }

    @Test
    void aBulkChangeIsAllOrNothing() {
        register("a");
        register("b");
        taint("b", "x", "'value': 'old'");

        assertThat(faults(api.post("/v1/taint-changes", json("{'nodeNames': ['a', 'typo'], 'add': ['x:NoExecute']}"))))
                .containsExactly("/nodeNames/1");
        api.post("/v1/taint-changes", json("{'all': true, 'add': ['x=new:NoExecute']}"))
                .expect(409);
        assertThat(taints("a")).isEmpty();
    }

    @Test
    void aRebootBringsItsTaintsBackAndARetryDoesNot() {
        String[] first = {"'bootId': '1'", "'taints': ['drivers:NoSchedule']"};
        register("n", first);
        untaint("n", "drivers");
        submit("p", on("n"));

        api.post("/v1/nodes", named("n")).expect(409);
        api.post("/v1/nodes", named("n", first)).expect(200);
        assertThat(taints("n")).isEmpty();

        api.post("/v1/nodes", named("n", "'bootId': '2'", first[1])).expect(200);
        assertThat(taints("n")).containsExactly("drivers:NoSchedule");
        assertThat(reason("p")).isEqualTo("NodeRebooted");
    }

    @Test
    void forgottenHoldsCanBeFound() {
        register("a");
        register("b");
        taint("b", "old", "'holder': 'dead-tool'");
        at(100);
        taint("a", "new");

        assertThat(texts(api.get("/v1/taints?olderThanSeconds=100").ok().path("items"), "/holder"))
                .containsExactly("dead-tool");
        String next = api.get("/v1/taints?limit=1").ok().path("next").asString();
        assertThat(texts(api.get("/v1/taints?page=" + next).ok().path("items"), "/node"))
                .containsExactly("b");
    }

    @Test
    void aRuleFollowsLabelsAndOutlastsForce() {
        register("a", "'labels': {'rack': '12'}");
        register("b");
        JsonNode rule = api.post(
                        "/v1/node-taint-rules",
                        named("rack", "'labelSelector': 'rack=12'", "'taint': 'bad:NoSchedule'"))
                .expect(201);
        assertThat(texts(rule.at("/impact/nodes"), "")).containsExactly("a");

        api.delete("/v1/nodes/a/taints?key=bad&force=true").expect(409);
        anyVersion.put("/v1/nodes/b", named("b", "'labels': {'rack': '12'}")).ok();
        api.patch("/v1/nodes/a", json("{'labels': null}")).ok();
        assertThat(List.of(taints("a"), taints("b"))).containsExactly(List.of(), List.of("bad:NoSchedule"));

        api.patch("/v1/node-taint-rules/rack", json("{'taint': {'key': 'worse', 'ttlSeconds': 10}}"))
                .ok();
        assertThat(taints("b")).containsExactly("worse:NoSchedule");
        at(10);
        assertThat(taints("b")).isEmpty();
    }
}
