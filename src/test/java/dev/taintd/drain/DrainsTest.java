package dev.taintd.drain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DrainsTest extends DrainScenario {

    @Test
    void aNodeGoesThroughEveryStateWithItsHoldsEventsAndConditions() {
        register("a", FLEET);
        register("spare");
        submit("p", on("a"), tolerating(tolerate("maintenance", 30)), "'stopTimeoutSeconds': 600");
        submit("stays", on("a"), tolerating(tolerate("maintenance")));

        drain("d", "'reason': '6.12'");
        assertThat(taints("a")).containsExactly("maintenance:PreferNoSchedule");
        assertThat(conditions("a")).containsExactly("MaintenancePlanned", "Ready");

        runAt(1);
        assertThat(taints("a")).containsExactly("maintenance:NoSchedule", "maintenance:NoExecute");
        assertThat(conditions("a")).contains("DrainInProgress");
        assertThat(waitsFor("d", "a"))
                .startsWith("Pods")
                .contains("team/p", second(31).toString());
        complete("d", "a").expect(409);

        runAt(31);
        assertThat(pod("p").at("/disruption/holds/0").toString())
                .isEqualTo(json("{'holder':'taintd/drain/d','reason':'6.12'}"));
        assertThat(nodesIn("d", "Draining")).as("until its stop is confirmed").containsExactly("a");
        api.post(PODS + "/p/finish").ok();
        runAt(32);
        assertThat(conditions("a")).containsExactly("MaintenancePlanned", "MaintenanceInProgress", "Drained", "Ready");

        complete("d", "a").ok();
        complete("d", "a").ok();
        runAt(33);
        assertThat(taints("a")).isEmpty();
        assertThat(conditions("a")).containsExactly("Ready");
        assertThat(phase("stays")).isEqualTo("Bound");
        assertThat(drainEvents("")).containsExactly("created", "node-draining", "node-drained", "node-done", "updated");
        assertThat(drainEvents("?node=a")).containsExactly("node-draining", "node-drained", "node-done");
    }

    @Test
    void nodesThatAreOutAnywayCountAndGoFirst() {
        register("a", FLEET);
        register("cordoned", FLEET, "'unschedulable': true");
        register("starting", FLEET, "'heartbeatTimeoutSeconds': 600");
        drain("d");
        drain("e", "'key': 'firmware'");
        runAt(1);

        assertThat(nodesIn("d", "Drained")).containsExactly("cordoned");
        assertThat(waitsFor("d", "starting")).isEqualTo("Turn: the drain e has it in hand");
        assertThat(waitsFor("d", "a"))
                .isEqualTo("Turn: maxUnavailable is 1, and these nodes are out: cordoned, starting");
        assertThat(waitsFor("e", "cordoned")).isEqualTo("Turn: the drain d has it in hand");
    }

    @Test
    void aBlockedNodeIsWarnedOfSaysWhyAndStopsNoOther() {
        register("big", FLEET, "'capacity': {'cpu': '8'}");
        register("guarded", FLEET, "'capacity': {'cpu': '1'}");
        register("plain", FLEET, "'capacity': {'cpu': '2'}");
        submit("huge", on("big"), "'requests': {'cpu': '6'}");
        submit("web", on("guarded"), WEB);
        submit("one", on("plain"));
        submit("two", on("plain"));
        budget("'minAvailable': 1");

        JsonNode preview = api.post("/v1/drains?dryRun=true", named("d", "'labelSelector': 'pool=a'"))
                .ok();
        assertThat(texts(preview.path("warnings"), "/code")).containsExactlyInAnyOrder("Stranded", "BudgetExceeded");
        assertThat(drain("d", "'maxUnavailable': '50%'").path("warnings")).isEqualTo(preview.path("warnings"));
        runAt(1);

        assertThat(nodesIn("d", "Drained")).containsExactly("plain");
        assertThat(waitsFor("d", "big")).startsWith("Room: pod team/huge fits nowhere else");
        assertThat(waitsFor("d", "guarded")).startsWith("Budget: pod team/web").contains("budget web");
    }

    @Test
    void aBudgetIsForcedOnlyWhenTheDrainSaysSo() {
        register("a", FLEET);
        register("spare");
        submit("web", on("a"), WEB);
        budget("'minAvailable': 1");
        drain("d");
        runAt(100_000);
        assertThat(nodesIn("d", "Waiting")).containsExactly("a");

        api.patch("/v1/drains/d", json("{'forceAfterSeconds': 10}")).ok();
        runAt(100_000);
        runAt(100_009);
        assertThat(waitsFor("d", "a")).startsWith("Budget: pod team/web is held by the budget web until");
        runAt(100_010);
        assertThat(pod("web").at("/disruption/forced").asBoolean()).isTrue();
    }

    @Test
    void roomIsNotPromisedTwiceEvenBetweenAnEvictionAndItsReplacement() {
        register("a", FLEET, "'capacity': {'cpu': '1'}");
        register("b", FLEET, "'capacity': {'cpu': '1'}");
        api.post("/v1/namespaces/team/jobs", named("j", "'parallelism': 2", "'template': {'requests': {'cpu': '1'}}"))
                .ok();
        settle();
        register("spare", "'capacity': {'cpu': '1'}");
        drain("d", "'maxUnavailable': 2");

        for (double second : List.of(1.0, 1.5, 3.0)) {
            runAt(second);
            assertThat(nodesIn("d", "Waiting")).containsExactly("b");
            assertThat(waitsFor("d", "b")).startsWith("Room");
        }
    }

    @Test
    void aGroupMustFitWholeElsewhere() {
        for (String node : List.of("a", "b")) {
            register(node, FLEET, "'capacity': {'cpu': '1'}");
            submit("rank-" + node, on(node), "'group': 'g', 'groupSize': 2, 'requests': {'cpu': '1'}");
        }
        drain("d");
        runAt(1);

        assertThat(waitsFor("d", "a")).startsWith("Room").endsWith("Group g needs 2 members at once, and 1 would fit.");
    }

    @Test
    void aRebootCompletesANodeOnceItIsHealthyAndATimeoutHaltsTheDrain() {
        for (String node : List.of("a", "b", "c")) {
            register(node, FLEET, "'bootId': 'old', 'heartbeatTimeoutSeconds': 3000");
            api.post("/v1/nodes/" + node + "/heartbeat", "{}").ok();
        }
        drain("d", "'completeOnReboot': true, 'timeoutSeconds': 60");
        runAt(1);
        register("a", "'bootId': 'new'");
        runAt(2);
        assertThat(nodesIn("d", "Drained")).containsExactly("a");

        api.post("/v1/nodes/a/heartbeat", "{}").ok();
        runAt(3);
        assertThat(nodesIn("d", "Drained")).containsExactly("b");
        api.patch("/v1/drains/d", json("{'maxUnavailable': 2, 'paused': true}")).ok();
        runAt(63);
        api.patch("/v1/drains/d", json("{'paused': false}")).ok();
        runAt(64);
        assertThat(phaseOf("d")).isEqualTo("Halted");
        assertThat(taints("b")).contains("maintenance:NoExecute");
        assertThat(waitsFor("d", "c")).contains("halted");

        complete("d", "b").ok();
        runAt(65);
        assertThat(nodesIn("d", "Drained")).containsExactly("c");
    }

    @Test
    void aDeletedNodeIsDoneAndItsNamesakeIsLeftAlone() {
        register("a", FLEET);
        drain("d");
        runAt(1);
        api.delete("/v1/nodes/a").ok();
        register("a", FLEET);
        runAt(2);

        assertThat(nodesIn("d", "Done")).containsExactly("a");
        assertThat(taints("a")).isEmpty();
        assertThat(phaseOf("d")).isEqualTo("Done");
        assertThat(drainEvents("?node=a")).endsWith("node-done");
    }

    @Test
    void aRepeatingDrainBeginsAgainAtItsNextWindowWithTheNodesOfThatTime() {
        register("a", FLEET);
        drain(
                "d",
                "'repeat': true, 'maxUnavailable': '100%', 'windows': [{'cron': '0 14 * * *', 'timeZone': 'Europe/Berlin', 'durationSeconds': 600}]");
        runAt(3599);
        assertThat(waitsFor("d", "a")).isEqualTo("Window: the next window opens at " + second(3600));
        runAt(3600);
        complete("d", "a").ok();
        register("b", FLEET);
        runAt(3700);
        assertThat(phaseOf("d")).isEqualTo("Done");

        runAt(3600 + 86_400);
        assertThat(nodesIn("d", "Drained")).containsExactly("a", "b");
    }

    @Test
    void thePauseAndTheTaintLimitsApplyToIt() {
        register("a", FLEET);
        register("b", FLEET);
        register("spare");
        submit("p", on("a"));
        submit("q", on("b"));
        api.put("/v1/eviction-policy", json("{'paused': true, 'taintLimits': [{'key': 'maintenance', 'maxNodes': 1}]}"))
                .ok();
        drain("d", "'maxUnavailable': 2");
        runAt(1);

        assertThat(waitsFor("d", "a")).isEqualTo("Pods: pod team/p is held by the pause");
        assertThat(waitsFor("d", "b")).isEqualTo("Turn: the eviction policy allows the key maintenance on 1 node");
        assertThat(taints("b")).isEmpty();
    }

    @Test
    void itsHoldsGoOnlyWithItAndLeaveOthersInPlace() {
        register("a", FLEET, "'taints': ['maintenance:NoSchedule']");
        register("spare");
        submit("p", on("a"), tolerating(tolerate("maintenance", 60)));
        drain("d");
        runAt(1);
        api.delete("/v1/nodes/a/taints?key=maintenance&effect=NoExecute&force=true")
                .expect(409);
        api.put("/v1/nodes/a", node("a")).ok();
        assertThat(evictAt("p")).isEqualTo(second(61));

        api.delete("/v1/drains/d").ok();
        assertThat(taints("a")).containsExactly("maintenance:NoSchedule");
        assertThat(node("a").has("drains")).isFalse();
        assertThat(evictAt("p")).isNull();
    }

    @Test
    void aLargeDrainIsSetUpAndCancelledInSeveralTurnsBeforeItsCallerIsAnswered() {
        api.post(
                        "/v1/manifests",
                        IntStream.range(0, 1100)
                                .mapToObj(n ->
                                        "apiVersion: v1\nkind: Node\nmetadata: {name: n" + n + ", labels: {pool: a}}\n")
                                .collect(Collectors.joining("---\n")))
                .ok();

        assertThat(drain("d").toString()).doesNotContain("n1099");
        assertThat(list("/v1/taints?limit=5000")).hasSize(1100);
        api.delete("/v1/drains/d").ok();
        assertThat(list("/v1/taints")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'labelSelector': 'pool=none'                                                                       | /labelSelector
            'nodeNames': ['a', 'ghost']                                                                        | /nodeNames/1
            'nodeNames': ['a'], 'labelSelector': 'pool=a'                                                      | /labelSelector
            'nodeNames': ['a'], 'maxUnavailable': '110%'                                                       | /maxUnavailable
            'nodeNames': ['a'], 'maxUnavailable': 0                                                            | /maxUnavailable
            'nodeNames': ['a'], 'repeat': true                                                                 | /repeat
            'nodeNames': ['a'], 'windows': [{'cron': '0 0 22 * * SAT', 'durationSeconds': 1}]                  | /windows/0/cron
            'nodeNames': ['a'], 'windows': [{'cron': '0 0 30 2 *', 'durationSeconds': 1}]                      | /windows/0/cron
            'nodeNames': ['a'], 'windows': [{'cron': '0 25 * * *', 'durationSeconds': 1}]                      | /windows/0/cron
            'nodeNames': ['a'], 'windows': [{'cron': '0 1 * * *', 'timeZone': 'Berlin', 'durationSeconds': 1}] | /windows/0/timeZone
            """)
    void aFaultIsRefusedByName(String fields, String place) {
        register("a", FLEET);

        assertThat(faults(api.post("/v1/drains", named("d", fields)))).containsExactly(place);
    }

    @Test
    void itsPaceCanChangeAndItsNodesAndKeyCannot() {
        register("a", FLEET);
        drain("d");

        assertThat(faults(api.patch("/v1/drains/d", json("{'labelSelector': 'pool', 'key': 'other'}"))))
                .containsExactly("/labelSelector", "/key");
        JsonNode read = api.get("/v1/drains/d").ok();
        assertThat(api.put("/v1/drains/d", read).ok()).isEqualTo(read);
        assertThat(api.patch("/v1/drains/d", json("{'paused': true}"))
                        .ok()
                        .path("phase")
                        .asString())
                .isEqualTo("Paused");
    }

    private List<String> conditions(String node) {
        return items(api.get("/api/v1/nodes/" + node).ok().at("/status/conditions")).stream()
                .filter(condition -> condition.path("status").asString().equals("True"))
                .map(condition -> condition.path("type").asString())
                .toList();
    }

    private List<String> drainEvents(String query) {
        return texts(api.get("/v1/events" + query).ok().path("items"), "/type").stream()
                .filter(type -> type.contains(".drain."))
                .map(type -> type.substring("dev.taintd.drain.".length()))
                .toList();
    }
}
