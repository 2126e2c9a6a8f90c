package dev.taintd.drain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepairsTest extends DrainScenario {

    private static final String TRIGGER = "'trigger': {'keys': ['fault']}";
    private static final String VERIFY =
            "'verify': {'namespace': 'team', 'timeoutSeconds': 600, 'template': {'labels': {'app': 'test'}}}";

    @Test
    void aHoldThatComesAndGoesMakesItsNodeJoinOnce() {
        register("a", FLEET);
        register("b", FLEET);
        register("outside");
        drain("d", TRIGGER);
        runAt(0);
        String before = head();

        Stream.of("a", "a", "outside").forEach(this::fault);
        runAt(1);
        assertThat(entry("d", "a").path("cause").toString())
                .startsWith(json("{'key':'fault','holder':'bot','reason':'xid'"));
        complete("d", "a").ok();
        runAt(2);

        assertThat(texts(api.get("/v1/events?after=" + before).ok().path("items"), "/type"))
                .filteredOn(type -> type.contains("drain."))
                .map(type -> type.replaceFirst(".*node-", ""))
                .containsExactly("waiting", "draining", "drained", "done");
        assertThat(texts(api.get("/v1/drains/d/nodes").ok().path("items"), "/name"))
                .containsExactly("a");
        assertThat(phaseOf("d")).isEqualTo("Running");
    }

    @Test
    void onlyANewerHoldMakesANodeJoinAgain() {
        register("a", FLEET);
        taint("a", "fault", "'ttlSeconds': 600");
        drain("d", TRIGGER);
        runAt(1);
        complete("d", "a").ok();

        runAt(2);
        taint("a", "fault", "'ttlSeconds': 600");
        runAt(3);
        assertThat(stateOf("d", "a")).isEqualTo("Done");

        taint("a", "fault", "'holder': 'second'");
        assertThat(entry("d", "a").at("/cause/holder").asString()).isEqualTo("second");
    }

    @Test
    void aDevicesHoldARulesHoldAndAWindowAreTriggersToo() {
        register("a", FLEET, "'devices': [{'name': 'gpu-0', 'driver': 'x.io'}]");
        register("b", "'labels': {'pool': 'a', 'bad': 'no'}");
        register("c", FLEET);
        api.post("/v1/node-taint-rules", named("bad", "'labelSelector': 'bad=yes'", "'taint': 'fault:NoSchedule'"))
                .ok();
        drain("d", TRIGGER, "'paused': true");
        runAt(0);

        api.post("/v1/nodes/a/devices/gpu-0/taints", "\"fault:NoSchedule\"").ok();
        api.patch("/v1/nodes/b", json("{'labels': {'bad': 'yes'}}")).ok();
        taint("c", "fault", "'startsAt': '" + second(600) + "'");
        runAt(599);
        assertThat(nodesIn("d", "Waiting")).containsExactly("a", "b");
        runAt(600);
        assertThat(nodesIn("d", "Waiting")).containsExactly("a", "b", "c");
    }

    @Test
    void aWrongAlertOnTheWholeFleetTakesMaxUnavailableNodes() {
        List<String> nodes = IntStream.range(0, 20).mapToObj(n -> "n" + n).toList();
        nodes.forEach(name -> register(name, FLEET));
        drain("d", TRIGGER, "'maxUnavailable': '10%'");

        api.post("/v1/taint-changes", json("{'all': true, 'add': ['fault:NoSchedule']}"))
                .ok();
        runAt(0);

        assertThat(nodesIn("d", "Draining,Drained")).hasSize(2);
        assertThat(nodesIn("d", "Waiting")).hasSize(18);
    }

    @Test
    void nodesThatNeverJoinedCountAsOutButNotByTheMarkThatTheyCameWith() {
        register("a", FLEET);
        register("b", FLEET, "'unschedulable': true");
        drain("d", TRIGGER);
        jumpTo(10);
        register("new", FLEET, "'taints': ['dedicated:NoSchedule']");
        fault("a");
        runAt(10);
        assertThat(waitsFor("d", "a")).endsWith("these nodes are out: b");

        api.patch("/v1/nodes/b", json("{'unschedulable': false}")).ok();
        runAt(20);
        assertThat(stateOf("d", "a")).isEqualTo("Drained");
    }

    @Test
    void aGuardCountsThePodsOfANodeThatAWriteMakesJoin() {
        register("a", FLEET);
        submit("p", on("a"));
        drain("d", TRIGGER);

        api.post("/v1/nodes/a/taints?maxEvictions=0", "\"fault:PreferNoSchedule\"")
                .expect(409);

        assertThat(api.post("/v1/nodes/a/taints?dryRun=true", "\"fault:PreferNoSchedule\"")
                        .ok()
                        .at("/impact/warnings/0/detail")
                        .asString())
                .startsWith("node a joins the drain d, which may evict 1 pod ");
    }

    @Test
    void aNodeOpensWhenItsTestPassesEvenIfTheRecordIsDeletedAtOnce() {
        String test = verifying();
        taint("a", "fault", "'holder': 'first'");
        runAt(5);
        complete("d", "a").ok();
        assertThat(podsIn("Bound")).containsExactly(test);

        finish(test, 0);
        api.delete(PODS + "/" + test).ok();
        untaint("a", "fault&holder=first");
        runAt(6);

        assertThat(entry("d", "a").path("repairedAt")).hasSize(1);
        assertThat(taints("a")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "finish, {\"exitCode\": 3}, ended with exit code 3",
        "finish, {}, ended without an exit code",
        "eviction, {}, was evicted",
        ", , did not finish within 600 s"
    })
    void anyOtherEndFailsTheNodeAndLeavesNoTestRunning(String route, String body, String reason) {
        String test = verifying();
        if (route != null) {
            api.post(PODS + "/" + test + "/" + route, body).ok();
        }
        runAt(600);

        assertThat(stateOf("d", "a")).isEqualTo("Failed");
        assertThat(entry("d", "a").path("reason").asString()).contains(reason);
        assertThat(podsIn("Bound")).isEmpty();
        assertThat(phaseOf("d")).isEqualTo("Running");
    }

    @Test
    void aFaultDuringTheTestKeepsTheNodeClosedForAnotherRepair() {
        String test = verifying();
        fault("a");
        finish(test, 0);
        runAt(5);

        assertThat(stateOf("d", "a")).isEqualTo("Drained");
        assertThat(api.get("/v1/events?type=dev.taintd.drain.node-done").ok().path("items"))
                .isEmpty();
    }

    @Test
    void aFailedNodeIsVerifiedAgainOnlyWhenTheDrainHasAPlaceForIt() {
        finish(verifying(), 1);
        register("b", FLEET);
        taint("b", "fault");
        runAt(5);

        assertThat(complete("d", "a").ok().at("/waitingFor/reason").asString()).isEqualTo("Turn");
        runAt(6);
        assertThat(nodesIn("d", "Drained,Verifying")).containsExactly("b");

        complete("d", "b", "'verified': true").ok();
        runAt(7);
        assertThat(nodesIn("d", "Drained,Verifying")).containsExactly("a");
    }

    @Test
    void aTestOpensAFinishedRoundAgain() {
        register("a", FLEET);
        drain("d", VERIFY, "'maxFailed': 1");
        runAt(0);
        complete("d", "a", "'failed': true").ok();
        runAt(1);
        assertThat(phaseOf("d")).isEqualTo("Done");

        finish(complete("d", "a").ok().at("/verification/name").asString(), 0);
        runAt(2);

        assertThat(taints("a")).isEmpty();
        assertThat(phaseOf("d")).isEqualTo("Done");
    }

    @Test
    void cancellingTheDrainEndsItsTests() {
        String test = verifying();

        api.delete("/v1/drains/d").ok();

        assertThat(reason(test)).isEqualTo("DeletionByController");
    }

    @Test
    void aTestTakesTheTaintedDeviceAndOneThatCannotStartFailsItsNode() {
        register("a", FLEET, "'devices': [{'name': 'gpu-0', 'driver': 'x.io', 'taints': ['fault:NoExecute']}]");
        register("b", FLEET, "'taints': ['fault:NoExecute']");
        drain(
                "d",
                TRIGGER,
                "'maxUnavailable': 2",
                "'verify': {'namespace': 'team', 'template': {'deviceClaims': [{'name': 'gpu', 'driver': 'x.io'}]}}");
        runAt(0);

        complete("d", "a").ok();
        complete("d", "b").ok();
        runAt(5);

        assertThat(stateOf("d", "a")).isEqualTo("Verifying");
        assertThat(entry("d", "b").path("reason").asString())
                .startsWith("its test cannot start: node b has too few free devices");
    }

    @Test
    void aRepeatOffenderIsEmptiedAndFailedUntilItsRepairsAreOld() {
        register("a", FLEET);
        drain("d", TRIGGER, "'maxRepairs': {'count': 2, 'withinSeconds': 100}");
        List<String> states = new ArrayList<>();
        for (int second : new int[] {0, 10, 20, 115}) {
            jumpTo(second);
            fault("a");
            runAt(second);
            states.add(stateOf("d", "a"));
            complete("d", "a").ok();
        }

        assertThat(states).containsExactly("Drained", "Drained", "Failed", "Drained");
    }

    @Test
    void aNodeThatWasRebootedBeforeItsWindowIsNotRebootedAgain() {
        Stream.of("a", "b")
                .forEach(name -> register(name, FLEET, "'bootId': 'old'", "'taints': ['fault:PreferNoSchedule']"));
        drain("d", TRIGGER, "'completeOnReboot': true", "'windows': [{'cron': '0 13 * * *', 'durationSeconds': 60}]");
        runAt(0);

        register("a", "'bootId': 'new'");
        untaint("a", "fault");
        runAt(3600);

        assertThat(entry("d", "a").path("skipped").asBoolean()).isTrue();
        assertThat(stateOf("d", "b")).isEqualTo("Drained");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'trigger': {}                                                          | /trigger/keys
            'trigger': {'keys': ['not a key']}                                     | /trigger/keys/0
            'trigger': {'keys': ['maintenance']}                                   | /trigger/keys
            'trigger': {'keys': ['f']}, 'repeat': true                             | /repeat
            'maxRepairs': {'count': 1, 'withinSeconds': 1}                         | /maxRepairs
            'trigger': {'keys': ['f']}, 'maxRepairs': {'count': 0, 'withinSeconds': 1} | /maxRepairs/count
            'verify': {'template': {}}                                             | /verify/namespace
            'verify': {'namespace': 'team', 'template': {'group': 'g'}}            | /verify/template/group
            'verify': {'namespace': 'team', 'template': {'runtimeClassName': 'x'}} | /verify/template/runtimeClassName
            """)
    void aBadSettingIsRefusedByName(String fields, String pointer) {
        register("a", FLEET);

        assertThat(faults(api.post("/v1/drains", named("d", "'labelSelector': 'pool=a'", fields))))
                .containsExactly(pointer);
        assertThat(list("/v1/drains")).isEmpty();
    }

    /** @return the name of node a's test */
    private String verifying() {
        register("a", FLEET);
        taint("a", "fault", "'holder': 'first'");
        drain("d", TRIGGER, VERIFY);
        runAt(0);
        return complete("d", "a").ok().at("/verification/name").asString();
    }

    private void finish(String pod, int exitCode) {
        api.post(PODS + "/" + pod + "/finish", Map.of("exitCode", exitCode)).ok();
    }

    private void fault(String node) {
        taint(node, "fault", "'holder': 'bot'", "'reason': 'xid'");
        untaint(node, "fault&holder=bot");
    }

    @Test
    void aFaultThatComesWhileANodeIsFailedAndStaysGetsARepairOfItsOwn() {
        finish(verifying(), 1);
        runAt(5);
        taint("a", "fault", "'holder': 'second'");
        jumpTo(6);

        finish(complete("d", "a").ok().at("/verification/name").asString(), 0);
        runAt(7);

        assertThat(stateOf("d", "a")).isEqualTo("Drained");
        assertThat(entry("d", "a").at("/cause/holder").asString()).isEqualTo("second");
    }

    @Test
    void anAlertThatFiresAgainMakesItsNodeJoinAlthoughItsResolutionWasLost() {
        register("a", FLEET);
        drain("d", TRIGGER);
        List<String> states = new ArrayList<>();
        for (int second : new int[] {0, 10, 20}) {
            jumpTo(second);
            api.post(
                            "/v1/alerts?taint=fault:NoSchedule",
                            json(
                                    "{'alerts': [{'status': 'firing', 'startsAt': '%s', 'labels': {'node': 'a'}}]}",
                                    second(second < 20 ? 0 : 1)))
                    .ok();
            runAt(second);
            states.add(stateOf("d", "a"));
            complete("d", "a").ok();
        }

        assertThat(states).containsExactly("Drained", "Done", "Drained");
    }

    @Test
    void cancellingWithKeepFailedOpensNoNodeThatIsUnderTest() {
        verifying();

        api.delete("/v1/drains/d?keepFailed=true").ok();

        assertThat(taints("a")).contains("maintenance:NoSchedule");
    }
}
