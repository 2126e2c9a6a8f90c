package dev.taintd.kubernetes.manifest;

import static dev.taintd.kubernetes.manifest.Yaml.documents;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MirroredPodsTest extends Scenario {

    private static final String A = Yaml.node("a", 2, "");
    private static final String B = Yaml.node("b", 8, "");
    private static final String ENDED = Yaml.dumped(Yaml.pod("done", ""), "Succeeded");
    private static final String BUDGET =
            "{kind: PodDisruptionBudget, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, minAvailable: 2}}";

    @Test
    void aDuePodWaitsForItsSourceAndThenEntersTheHistory() {
        String web = running("web", "a");
        mirror(A, web);
        assertThat(taint("a", "fan").at("/impact/warnings/0/code").asString()).isEqualTo("NotCarriedOut");
        at(1);
        assertThat(pod("web").path("mirrored").asBoolean()).isTrue();
        assertThat(List.of(phase("web"), heldBy("web"))).containsExactly("Bound", "Source");

        mirror(A, deleted(web));
        taint("a", "node.kubernetes.io/out-of-service");
        at(100_000_000);
        assertThat(List.of(phase("web"), reason("web"))).containsExactly("Evicted", "DeletionByTaintManager");
        assertThat(pod("web").path("stopping").asBoolean()).isTrue();

        mirror(A, ENDED);
        assertThat(pod("web").path("stopping").asBoolean()).isFalse();
        assertThat(podEvents()).containsExactly("bound", "eviction-scheduled", "eviction-held", "evicted", "stopped");
        assertThat(list("/v1/holds?key=fan"))
                .singleElement()
                .extracting(hold -> hold.path("evictions").asInt())
                .isEqualTo(1);
    }

    @Test
    void aPodThatWasNotDueEndsForItsSourcesReasonOrNone() {
        mirror(A, B, running("preempted", "b"), running("odd", "b"), running("rolled", "b"), running("vanished", "b"));

        api.post(
                        "/v1/manifests?prune=true&namespace=team&maxEvictions=0",
                        documents(
                                A,
                                B,
                                disrupted(deleted(running("preempted", "b")), "PreemptionByScheduler"),
                                disrupted(running("odd", "b").replace("Running", "Failed"), "Cosmic"),
                                deleted(running("rolled", "b")),
                                deleted(running("unseen", "b"))))
                .ok();

        assertThat(list(PODS))
                .map(pod -> Stream.of("/name", "/phase", "/disruption/reason", "/stopping")
                        .map(field -> pod.at(field).asString("-"))
                        .collect(Collectors.joining(" ")))
                .containsExactly(
                        "odd Evicted DisruptionBySource false",
                        "preempted Evicted PreemptionByScheduler true",
                        "rolled Finished - true",
                        "unseen Finished - true",
                        "vanished Finished - false");
    }

    @Test
    void aBudgetCountsAPodThatIsLeftToItsSourceAsGone() {
        String[] cluster = {A, B, BUDGET, running("web-1", "a"), running("web-2", "a"), running("web-3", "b")};
        mirror(cluster);
        taint("a", "patch", "'respectBudgetsForSeconds': 60");
        at(1);
        at(2);
        assertThat(List.of(heldBy("web-1"), heldBy("web-2"))).containsExactly("Source", "Budget");
        assertThat(time(pod("web-1").path("forcedAt"))).isEqualTo(second(60));

        cluster[5] = cluster[5].replace("Running", "Running, conditions: [{type: Ready, status: 'False'}]");
        mirror(cluster);
        at(3);
        assertThat(List.of(heldBy("web-1"), heldBy("web-2"))).containsExactly("Budget", "Budget");

        at(61);
        assertThat(List.of(heldBy("web-1"), heldBy("web-2"))).containsExactly("Source", "Source");
        String head = head();
        at(62);
        assertThat(head()).isEqualTo(head);
    }

    @Test
    void thePauseAndALiftTakeItBackAndTheRateLimitPacesIt() {
        mirror(A, running("one", "a"), running("two", "a"));
        api.put("/v1/eviction-policy", json("{'paused': false, 'maxPerSecond': 0.1}"))
                .ok();
        taint("a", "fan");
        at(1);
        assertThat(List.of(heldBy("one"), heldBy("two"))).containsExactly("Source", "RateLimit");
        at(12);
        assertThat(List.of(heldBy("one"), heldBy("two"))).containsExactly("Source", "Source");

        api.patch("/v1/eviction-policy", json("{'paused': true}")).ok();
        assertThat(heldBy("one")).isEqualTo("Paused");
        untaint("a", "fan");
        assertThat(heldBy("one")).isEmpty();
    }

    @Test
    void aLiftInTheBacklogGivesTheBudgetItsPodsBack() {
        mirror(Stream.concat(
                        Stream.of(A, BUDGET),
                        IntStream.rangeClosed(0, PODS_PER_TURN).mapToObj(n -> running("web-" + n, "a")))
                .toArray(String[]::new));
        taint("a", "fan");
        at(1);
        assertThat(healthy()).isZero();

        untaint("a", "fan");

        assertThat(healthy()).isEqualTo(PODS_PER_TURN + 1);
    }

    @Test
    void nothingInTaintdEndsIt() {
        mirror(A.replace("status: {", "status: {nodeInfo: {bootID: first}, "), running("web", "a"), running("db", "a"));

        api.post(PODS + "/web/eviction").expect(409);
        api.post(PODS + "/web/finish").expect(409);
        api.delete(PODS + "/web").expect(409);
        api.delete("/v1/nodes/a").expect(409);
        submit("urgent", "'priority': 100", "'requests': {'cpu': '1'}");
        register("a", "'bootId': 'second'");
        settle();

        assertThat(podsIn("Bound")).containsExactly("db", "web");
        api.delete("/v1/nodes/a?force=true").ok();
        api.get(PODS + "/web").expect(404);
    }

    @Test
    void itsNodeIsDrainedOnlyWhenItIsGoneAndDoneWhenTheNewBootIsReady() {
        BiFunction<String, String, String> boot = (id, ready) -> A.replace(
                "status: {",
                "status: {nodeInfo: {bootID: %s}, conditions: [{type: Ready, status: '%s'}], ".formatted(id, ready));
        mirror(boot.apply("old", "True"), B, running("web", "a"));
        api.post("/v1/drains", named("d", "'nodeNames': ['a']", "'completeOnReboot': true"))
                .ok();
        at(1);
        mirror(boot.apply("old", "True"), B, deleted(running("web", "a")));
        at(2);
        assertThat(state()).isEqualTo("Draining");

        mirror(boot.apply("old", "True"), B, ENDED);
        at(3);
        mirror(boot.apply("new", "False"), B);
        at(4);
        assertThat(state()).isEqualTo("Drained");

        mirror(boot.apply("new", "True"), B);
        at(5);
        assertThat(state()).isEqualTo("Done");
    }

    @Test
    void budgetsAndAddressesAreFollowed() {
        api.post("/v1/namespaces/team/disruption-budgets", named("own", "'minAvailable': 1"))
                .ok();
        mirror(A.replace("status: {", "status: {addresses: [{type: InternalIP, address: 192.0.2.7}], "), BUDGET, ENDED);
        mirror(A);
        assertThat(texts(node("a").path("addresses"), "")).containsExactly("192.0.2.7");
        assertThat(list("/v1/namespaces/team/disruption-budgets")).hasSize(2);

        mirror(A, ENDED);

        assertThat(list("/v1/namespaces/team/disruption-budgets"))
                .map(budget -> budget.path("name").asString())
                .containsExactly("own");
    }

    @Test
    void aPodThatACutDumpLackedComesBack() {
        mirror(A, running("web", "a"));
        taint("a", "fan");
        mirror(A, ENDED);

        mirror(A, running("web", "a"));
        at(1);

        assertThat(heldBy("web")).isEqualTo("Source");
    }

    private void mirror(String... documents) {
        api.post("/v1/manifests?prune=true&namespace=team", documents(documents))
                .ok();
    }

    private String heldBy(String pod) {
        return pod(pod).path("heldBy").asString("");
    }

    private String state() {
        return api.get("/v1/drains/d/nodes/a").ok().path("state").asString();
    }

    private int healthy() {
        return api.get("/v1/namespaces/team/disruption-budgets/web")
                .ok()
                .at("/status/healthy")
                .asInt();
    }

    private static String running(String name, String node) {
        return Yaml.dumped(Yaml.pod(name, "nodeName: " + node), "Running")
                .replace("metadata: {", "metadata: {uid: " + name + ", ");
    }

    private static String deleted(String pod) {
        return pod.replace("metadata: {", "metadata: {deletionTimestamp: '" + second(30) + "', ");
    }

    private static String disrupted(String pod, String reason) {
        return pod.replace(
                "status: {",
                "status: {conditions: [{type: DisruptionTarget, status: 'True', reason: " + reason + "}], ");
    }
}
