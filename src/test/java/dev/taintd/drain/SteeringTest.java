package dev.taintd.drain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SteeringTest extends DrainScenario {

    private static final String ONE_CPU = "'capacity': {'cpu': '1'}";
    private static final String NEEDS_ONE = "'requests': {'cpu': '1'}";

    @Test
    void podsGetTheirTimeToFinishAndThenGoOnTheDot() {
        register("a", FLEET);
        register("spare");
        submit("build", on("a"));
        drain("d", "'letFinishSeconds': 600");
        runAt(0);

        assertThat(evictAt("build")).isEqualTo(second(600));
        assertThat(submit("next").path("nodeName").asString()).isEqualTo("spare");
        assertThat(waitsFor("d", "a")).contains("may finish until " + second(600));

        runAt(599);
        assertThat(phase("build")).isEqualTo("Bound");
        runAt(600);
        assertThat(podEvents())
                .containsSubsequence("eviction-scheduled", "evicted")
                .doesNotContain("eviction-cancelled");
        assertThat(stateOf("d", "a")).isEqualTo("Drained");
    }

    @Test
    void aPodWithoutRoomOutlastsItsTimeEvenAfterAnOutage() {
        register("a", FLEET, ONE_CPU);
        submit("build", on("a"), NEEDS_ONE);
        drain("d", "'letFinishSeconds': 600");
        runAt(0);

        jumpTo(9000);
        evictDue();
        runAt(9000);
        assertThat(evictAt("build")).isNull();
        assertThat(taints("a")).containsExactly("maintenance:NoSchedule");
        assertThat(waitsFor("d", "a")).startsWith("Room: pod team/build fits nowhere else");

        register("spare", ONE_CPU);
        runAt(9010);
        assertThat(phase("build")).isEqualTo("Evicted");
    }

    @Test
    void aNodeWhosePodsEndEarlyIsDrainedAndEvictsALatecomerAtOnce() {
        register("a", FLEET);
        submit("build", on("a"));
        drain("d", "'letFinishSeconds': 600");
        runAt(0);
        api.post(PODS + "/build/finish").ok();
        runAt(1);
        assertThat(stateOf("d", "a")).isEqualTo("Drained");

        submit("late", on("a"));
        runAt(2);
        assertThat(phase("late")).isEqualTo("Evicted");
    }

    @Test
    void shorteningTheTimeMovesTheDeadlinesAndAGuardSeesThat() {
        register("a", FLEET);
        register("spare");
        submit("build", on("a"));
        drain("d", "'letFinishSeconds': 600");
        runAt(0);

        api.patch("/v1/drains/d?maxEvictions=0", json("{'letFinishSeconds': 0}"))
                .expect(409);
        api.patch("/v1/drains/d", json("{'letFinishSeconds': 60}")).ok();

        assertThat(evictAt("build")).isEqualTo(second(60));
    }

    @Test
    void whilePodsMayFinishTheNodesWithoutAGroupGoFirst() {
        Stream.of("a", "b", "c").forEach(name -> register(name, FLEET));
        submit("member", on("a"), "'group': 'g'");
        Stream.of("b", "c").forEach(name -> IntStream.range(0, 2).forEach(n -> submit(name + n, on(name))));
        drain("d", "'letFinishSeconds': 600", "'maxUnavailable': 2");
        runAt(0);

        assertThat(nodesIn("d", "Draining")).containsExactly("b", "c");
    }

    @Test
    void aDoneNodeSoaksAndASkippedOneDoesNot() {
        Stream.of("a", "b", "c").forEach(name -> register(name, FLEET));
        drain("d", "'soakSeconds': 300");
        runAt(0);
        skip("b").ok();
        runAt(100);
        complete("d", "a").ok();

        runAt(399);
        assertThat(waitsFor("d", "c")).isEqualTo("Turn: maxUnavailable is 1, and these nodes are out or soaking: a");
        assertThat(time(api.get("/v1/drains/d").ok().path("estimatedFinishAt"))).isEqualTo(second(500));
        runAt(400);
        assertThat(stateOf("d", "c")).isEqualTo("Drained");
    }

    @Test
    void theEstimateWaitsForTheWindows() {
        IntStream.range(0, 6).forEach(n -> register("n" + n, FLEET));
        JsonNode created = drain("d", "'windows': [{'cron': '0 12 * * *', 'durationSeconds': 1800}]");
        assertThat(time(created.path("nextOpening"))).isEqualTo(second(86400));
        assertThat(created.has("estimatedFinishAt")).isFalse();
        runAt(0);
        runAt(600);
        complete("d", "n0").ok();

        // Two more are begun today, and three tomorrow.
        assertThat(time(api.get("/v1/drains/d").ok().path("estimatedFinishAt"))).isEqualTo(second(86400 + 1800));
    }

    @Test
    void skippingADrainingNodeSparesItsPodsAndADrainedOneCannotBeSkipped() {
        register("a", FLEET);
        register("b", FLEET);
        submit("slow", on("b"), tolerating(tolerate("maintenance", 600)));
        drain("d", "'maxUnavailable': 2", "'allowStranded': true");
        runAt(0);

        JsonNode skipped = skip("b").ok();
        skip("b").ok();
        runAt(700);

        assertThat(skipped.path("skipped").asBoolean()).isTrue();
        assertThat(entry("d", "b").path("reason").asString()).isEqualTo("next week");
        assertThat(taints("b")).isEmpty();
        assertThat(phase("slow")).isEqualTo("Bound");
        assertThat(skip("a").expect(409).path("detail").asString()).contains("is Drained");
    }

    @Test
    void aDrainWaitsUntilEveryAlertThatPausesItHasResolvedOrLapsed() {
        register("a", FLEET);
        drain("d");
        alert("", "firing", "Ceph");
        alert("&ttlSeconds=60", "firing", "Etcd");
        runAt(0);
        assertThat(waitsFor("d", "a")).isEqualTo("Turn: the drain is paused by the alert Ceph");

        assertThat(alert("", "resolved", "Ceph").path("released").asInt()).isOne();
        runAt(59);
        assertThat(waitsFor("d", "a")).endsWith("Etcd");
        runAt(60);
        assertThat(stateOf("d", "a")).isEqualTo("Drained");
        assertThat(api.get("/v1/drains/d").ok().has("pausedBy")).isFalse();
    }

    @Test
    void anAlertForADrainThatDoesNotExistSaysSo() {
        assertThat(alert("", "firing", "Ceph").at("/skipped/0/reason").asString())
                .contains("Drain \"d\" does not exist");
    }

    @Test
    void smallPodsFillOneFinishedNodeAfterAnotherOnlyWhileAGroupIsToBeMoved() {
        Stream.of("a", "b", "c").forEach(name -> register(name, FLEET, "'capacity': {'cpu': '8'}"));
        submit("member", on("c"), "'group': 'g'", tolerating(tolerate("maintenance", 600)));
        drain("d", "'maxUnavailable': 3", "'allowStranded': true");
        runAt(0);
        complete("d", "a").ok();
        complete("d", "b").ok();
        runAt(1);
        complete("d", "c").expect(409);

        assertThat(Stream.of("p", "q", "r")
                        .map(name -> submit(name, NEEDS_ONE).path("nodeName").asString()))
                .containsOnly("a");

        skip("c").ok();
        runAt(2);
        assertThat(submit("s", NEEDS_ONE).path("nodeName").asString()).isEqualTo("b");
    }

    @Test
    void theForecastCountsRestartsAndNamesBlockedNodes() {
        IntStream.range(0, 4).forEach(n -> register("n" + n, FLEET, ONE_CPU));
        job("g", 3, "'group': 'g', 'groupSize': 3, " + NEEDS_ONE);
        register("pinned", "'labels': {'pool': 'a', 'only': 'here'}", "'capacity': {'cpu': '0'}");
        submit("stuck", on("pinned"), "'nodeSelector': {'only': 'here'}");
        runAt(0);
        String before = head();

        JsonNode seen = api.post("/v1/drains?dryRun=true", named("d", "'labelSelector': 'pool=a'", "'paused': true"))
                .ok();

        assertThat(seen.path("forecast").toString())
                .isEqualTo(
                        json(
                                "{'waves':4,'evictions':9,'restarts':[{'namespace':'team','group':'g','times':3}],'blocked':['pinned']}"));
        assertThat(texts(seen.path("warnings"), "/code")).contains("GroupRestarts");
        assertThat(head()).isEqualTo(before);
    }

    @Test
    void aDrainThatIsTooLargeToForecastSaysSoAndIsMade() {
        api.post(
                        "/v1/manifests",
                        IntStream.rangeClosed(0, DrainPlanner.MAX_NODES)
                                .mapToObj(n -> json(
                                        "{'kind': 'Node', 'metadata': {'name': 'n%d', 'labels': {'pool': 'a'}}}", n))
                                .collect(Collectors.joining("\n")))
                .ok();

        JsonNode seen = api.post("/v1/drains?dryRun=true", named("d", "'labelSelector': 'pool=a'"))
                .ok();

        assertThat(seen.has("forecast")).isFalse();
        assertThat(texts(seen.path("warnings"), "/detail"))
                .anyMatch(detail -> detail.startsWith("the forecast is left out"));
    }

    @Test
    void kubectlShowsANodeInHandAsSchedulingDisabled() {
        register("a", FLEET);
        register("b", FLEET);
        drain("d");
        runAt(0);

        JsonNode table = api.withHeader("Accept", "application/json;as=Table;v=v1;g=meta.k8s.io")
                .get("/api/v1/nodes")
                .ok();

        assertThat(texts(table.path("rows"), "/cells/1")).containsExactly("Ready,SchedulingDisabled", "Ready");
    }

    @Test
    void aNumberInQuotesGetsAHint() {
        assertThat(api.post("/v1/drains", named("d", "'labelSelector': 'pool=a'", "'maxUnavailable': '25'"))
                        .expect(422)
                        .path("detail")
                        .asString())
                .contains("write 25 without quotes for a number, or \"25%\"");
    }

    private Api.Reply skip(String node) {
        return api.post("/v1/drains/d/nodes/" + node + "/skip", json("{'reason': 'next week'}"));
    }

    private JsonNode alert(String more, String status, String name) {
        return api.post(
                        "/v1/alerts?pauseDrain=d" + more,
                        json("{'alerts': [{'status': '%s', 'labels': {'alertname': '%s'}}]}", status, name))
                .ok();
    }

    @Test
    void whilePodsMayFinishANodeThatIsBlockedNowComesLast() {
        register("a", FLEET);
        register("b", FLEET);
        submit("guarded", on("a"), WEB);
        budget("'minAvailable': 1");
        Stream.of("p", "q").forEach(name -> submit(name, on("b")));
        drain("d", "'letFinishSeconds': 600");
        runAt(0);

        assertThat(nodesIn("d", "Draining")).containsExactly("b");
    }
}
