package dev.taintd.drain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.access.Role;
import dev.taintd.model.Ref;
import dev.taintd.model.Selector;
import dev.taintd.support.Api;
import dev.taintd.web.input.Input;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** People reboot a machine on "Drained", and count on the rest of the fleet meanwhile. */
class SafeDrainsTest extends DrainScenario {
    private static final String IN_HAND = "Draining,Drained";

    @Test
    void aCordonedPoolIsDrainedAtItsPace() {
        pool("abcd", "'unschedulable': true");
        drain("d", "'maxUnavailable': 2");
        runAt(1);

        assertThat(nodesIn("d", IN_HAND)).containsExactly("a", "b");
        assertThat(waitsFor("d", "c")).isEqualTo("Turn: maxUnavailable is 2, and these nodes are in hand: a, b");
    }

    @Test
    void aFleetThatFallsSilentIsNotDrained() {
        pool("abc", "'heartbeatTimeoutSeconds': 10");
        "abc"
                .chars()
                .forEach(name -> api.post("/v1/nodes/" + (char) name + "/heartbeat", "{}")
                        .ok());
        runAt(1);
        runAt(20);
        drain("d", "'maxUnavailable': 3");
        runAt(21);

        assertThat(nodesIn("d", IN_HAND)).isEmpty();
        assertThat(waitsFor("d", "a")).contains("node health withholds NoExecute");
    }

    @Test
    void theLastGoodNodeWaitsWhileAlertsHaveClosedTheRest() {
        pool("ab");
        api.post(
                        "/v1/alerts?taint=fault:NoSchedule",
                        json("{'alerts': [{'status': 'firing', 'fingerprint': 'f', 'labels': {'node': 'b'}}]}"))
                .ok();
        jumpTo(1);
        drain("d");
        runAt(2);
        complete("d", "b").ok();
        runAt(3);

        assertThat(waitsFor("d", "a")).isEqualTo("Turn: maxUnavailable is 1, and these nodes are out: b");
    }

    @Test
    void anOldTaintOnSomeNodesDrawsAWarningUnlessOutKeysNamesIt() {
        pool("a");
        pool("b", "'taints': ['broken:NoSchedule']");
        jumpTo(1);

        assertThat(texts(drain("d", "'paused': true").path("warnings"), "/detail"))
                .anyMatch(detail -> detail.contains("the taint broken closes only some"));
        assertThat(drain("e", "'key': 'e'", "'outKeys': ['broken']").path("warnings"))
                .isEmpty();
        runAt(2);
        assertThat(nodesIn("e", IN_HAND)).containsExactly("b");
    }

    @Test
    void aNodeThatComesBackUnusableStopsTheDrain() {
        pool("ab", "'bootId': 'old'");
        drain("d", "'completeOnReboot': true");
        runAt(1);
        jumpTo(2);
        register("a", FLEET, "'bootId': 'new'", "'taints': ['driver:NoSchedule']");
        runAt(3);

        assertThat(nodesIn("d", "Waiting")).containsExactly("b");
        assertThat(waitsFor("d", "a")).contains("is not in service while it has driver:NoSchedule");

        untaint("a", "driver");
        runAt(4);
        assertThat(nodesIn("d", "Done")).containsExactly("a");
    }

    @Test
    void daemonsStayThroughADrainButNotThroughAnotherHoldersTaint() {
        pool("a");
        api.post("/v1/namespaces/team/daemon-sets", named("logs", "'template': {}"))
                .ok();
        settle();
        String daemon = podsIn("Bound").get(0);
        drain("d");
        runAt(1);

        assertThat(nodesIn("d", "Drained")).containsExactly("a");
        assertThat(texts(api.get("/v1/drains/d/nodes/a").ok().path("staying"), "/name"))
                .containsExactly(daemon);

        taint("a", "maintenance");
        runAt(2);
        assertThat(phase(daemon)).isEqualTo("Evicted");
    }

    @Test
    void aDrainedNodeTakesNoPodThatMustLeaveAndIsDrainingAgainIfOneTurnsUp() {
        pool("a");
        drain("d");
        runAt(1);

        submit(
                "placed",
                tolerating(
                        "{'key': 'maintenance', 'operator': 'Exists', 'effect': 'NoSchedule'}",
                        tolerate("maintenance", 900)));
        assertThat(phase("placed")).isEqualTo("Pending");

        submit("recorded", on("a"), tolerating(tolerate("maintenance", 60)));
        assertThat(nodesIn("d", "Draining")).containsExactly("a");
        runAt(61);
        assertThat(nodesIn("d", "Drained")).containsExactly("a");
    }

    @Test
    void nodesWithoutTheDomainLabelAreTakenAlone() {
        pool("abc");

        assertThat(texts(
                        drain("d", "'domainLabel': 'Rack'", "'maxUnavailable': 3")
                                .path("warnings"),
                        "/code"))
                .containsExactly("DomainLabelMissing");
        runAt(1);
        assertThat(nodesIn("d", IN_HAND)).containsExactly("a");
    }

    @Test
    void aToleratedFailureStaysClosedWhileTheWeeksGoOn() {
        pool("ab");
        drain(
                "d",
                "'maxUnavailable': 2",
                "'maxFailed': 1",
                "'repeat': true",
                "'windows': [{'cron': '0 12 * * SAT', 'durationSeconds': 600}]");
        runAt(1);
        api.post("/v1/drains/d/nodes/a/complete", json("{'failed': true, 'reason': 'no boot'}"))
                .ok();
        complete("d", "b").ok();
        runAt(2);
        assertThat(phaseOf("d")).isEqualTo("Done");

        runAt(7 * 86_400 + 1);
        assertThat(nodesIn("d", "Drained")).containsExactly("b");
        assertThat(nodesIn("d", "Failed")).containsExactly("a");

        api.delete("/v1/drains/d?keepFailed=true").ok();
        assertThat(taints("a")).containsExactly("maintenance:NoSchedule");
        assertThat(node("a").at("/taints/0/holds/0/reason").asString()).isEqualTo("failed: no boot");
        assertThat(taints("b")).isEmpty();
    }

    @Test
    void aDrainTakesOnlyTheNodesThatWereSeen() {
        pool("a");
        String plan = named("d", "'labelSelector': 'pool=a'");
        String seen =
                api.post("/v1/drains?dryRun=true", plan).ok().path("digest").asString();
        pool("b");

        api.post("/v1/drains?expect=" + seen, plan).expect(409);
        api.delete("/v1/nodes/b").ok();
        api.post("/v1/drains?expect=" + seen, plan).expect(201);
    }

    @Test
    void aLimitedOperatorsDrainLeavesANodeThatWasRelabelledOutOfItsPool() {
        pool("ab");
        submit("p", on("b"));
        Call limited = Call.by(new Caller("ops", Set.of(Role.OPERATOR), Set.of(), Set.of(), Selector.parse("pool=a")));
        DrainService drains = bean(DrainService.class);
        drains.create(
                limited,
                Input.read(
                        Api.JSON.readTree(named("d", "'labelSelector': 'pool=a'")), in -> drains.read(in, Ref.of(""))));
        runAt(0);

        api.patch("/v1/nodes/b", json("{'labels': {'pool': 'other'}}")).ok();
        complete("d", "a").ok();
        runAt(10);

        assertThat(phase("p")).isEqualTo("Bound");
        assertThat(taints("b")).isEmpty();
        assertThat(phaseOf("d")).isEqualTo("Done");
    }

    @Test
    void aGuardedChangeDoesNotSetADrainGoing() {
        pool("ab");
        submit("p", on("a"));
        drain("d", "'paused': true");

        api.patch("/v1/drains/d?maxEvictions=0", json("{'reason': 'later'}")).ok();
        api.patch("/v1/drains/d?maxEvictions=0", json("{'paused': false}")).expect(409);

        assertThat(phaseOf("d")).isEqualTo("Paused");
        api.patch("/v1/drains/d?maxEvictions=1", json("{'paused': false}")).ok();
    }

    private void pool(String names, String... fields) {
        names.chars()
                .forEach(name -> register(
                        Character.toString(name),
                        Stream.concat(Stream.of(FLEET), Stream.of(fields)).toArray(String[]::new)));
    }
}
