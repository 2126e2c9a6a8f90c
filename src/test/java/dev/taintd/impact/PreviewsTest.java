package dev.taintd.impact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PreviewsTest extends Scenario {
    private static final String WEB = "'labels': {'app': 'web'}";
    private static final String BUDGET = "/v1/namespaces/team/disruption-budgets";

    @Test
    void aHeldPodNamesItsBudgetEverywhereAndItsHoldAndReleaseAreEvents() {
        register("a");
        submit("p", on("a"), WEB);
        budget("'minAvailable': 1");

        JsonNode forecast =
                taint("a", "repair", "'respectBudgetsForSeconds': 60").at("/impact/evictions/0");
        settle();
        settle();

        assertThat(List.of(forecast, pod("p"))).allSatisfy(held -> {
            assertThat(held.path("budget").asString()).isEqualTo("web");
            assertThat(time(held.path("forcedAt"))).isEqualTo(second(60));
        });
        assertThat(api.withHeader("Accept", "application/json;as=Table;v=v1;g=meta.k8s.io")
                        .get("/api/v1/pods")
                        .text())
                .contains("the budget web until 2031-03-01T12:01:00Z");
        assertThat(api.get("/api/v1/namespaces/team/pods/p")
                        .ok()
                        .at("/status/message")
                        .asString())
                .contains("budget web");
        at(60);
        assertThat(podEvents()).endsWith("eviction-scheduled", "eviction-held", "eviction-released", "evicted");
    }

    @Test
    void aRenewalThatMakesADeadlineRealListsThePodAgain() {
        register("a");
        submit("p", on("a"), tolerating(tolerate("repair", 600)));

        assertThat(taint("a", "repair", "'ttlSeconds': 600")
                        .at("/impact/evictions/0/lapsesFirst")
                        .asBoolean())
                .isTrue();
        assertThat(taint("a", "repair", "'ttlSeconds': 300").at("/impact/evictions"))
                .isEmpty();
        assertThat(taint("a", "repair", "'ttlSeconds': 601")
                        .at("/impact/evictions/0")
                        .propertyNames())
                .contains("evictAt")
                .doesNotContain("lapsesFirst");
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POST   | /v1/nodes/a/taints           | 'bad:NoExecute'
            POST   | /v1/nodes/a/devices/d/taints | 'bad:NoExecute'
            POST   | /v1/taint-changes            | {'all': true, 'add': ['bad:NoExecute']}
            PATCH  | /v1/nodes/a                  | {'labels': {'bad': 'yes'}}
            PUT    | /v1/nodes/a                  | {'labels': {'bad': 'yes'}, 'devices': [{'name': 'd', 'driver': 'x.io'}]}
            POST   | /v1/nodes                    | {'name': 'a', 'bootId': 'two', 'labels': {'pool': 'gone'}}
            DELETE | /v1/nodes/a                  |
            POST   | /v1/node-taint-rules         | {'name': 'r', 'labelSelector': 'pool', 'taint': 'bad:NoExecute'}
            PATCH  | /v1/node-taint-rules/waits   | {'labelSelector': 'pool'}
            POST   | /v1/device-taint-rules       | {'name': 'r', 'selector': {}, 'taint': 'bad:NoExecute'}
            POST   | /v1/manifests                | {'apiVersion': 'v1', 'kind': 'Node', 'metadata': {'name': 'a', 'labels': {'bad': 'yes'}}}
            """)
    void theThreeGuardsWorkAlikeOnEveryRouteThatCanEvict(String method, String path, String body) {
        register("a", "'bootId': 'one'", "'labels': {'pool': 'x'}", "'devices': [{'name': 'd', 'driver': 'x.io'}]");
        submit("p", "'nodeSelector': {'pool': 'x'}", "'deviceClaims': [{'name': 'd', 'driver': 'x.io'}]");
        api.post("/v1/node-taint-rules", named("waits", "'labelSelector': 'bad'", "'taint': 'bad:NoExecute'"))
                .ok();
        Function<String, Api.Reply> call =
                query -> api.call(method, path + "?" + query, body == null ? null : json(body));
        String before = head();

        List<JsonNode> impacts = Stream.of("maxEvictions=0", "maxStranded=0", "expect=" + "0".repeat(32))
                .map(guard -> call.apply(guard).expect(409).path("impact"))
                .toList();
        Map.of("maxEvictions", "-1", "maxStranded", "few", "expect", "xyz")
                .forEach((guard, bad) -> assertThat(call.apply(guard + "=" + bad)
                                .expect(400)
                                .path("detail")
                                .asString())
                        .startsWith(guard));

        assertThat(impacts)
                .allSatisfy(impact ->
                        assertThat(texts(impact.path("evictions"), "/name")).containsExactly("p"));
        assertThat(head()).isEqualTo(before);
        jumpTo(5);
        call.apply("maxEvictions=1&maxStranded=1&expect="
                        + impacts.get(0).path("digest").asString())
                .ok();
        settle();
        assertThat(phase("p")).isEqualTo("Evicted");
    }

    @Test
    void aDigestChangesWithTheVictimsAndTheirGrace() {
        register("a");
        submit("p", on("a"), tolerating(tolerate("repair", 600)));
        Supplier<String> digest = () -> change("dryRun=true", "'add': ['repair:NoExecute']")
                .path("digest")
                .asString();
        String first = digest.get();

        api.patch(PODS + "/p", json("{" + tolerating(tolerate("repair", 60)) + "}"))
                .ok();
        String shorter = digest.get();
        api.delete(PODS + "/p").ok();
        submit("p", on("a"), tolerating(tolerate("repair", 60)));

        assertThat(List.of(first, shorter, digest.get())).doesNotHaveDuplicates();
    }

    @Test
    void aDaemonsPodIsNeverStrandedAndAWindowIsJudgedAsItWillBe() {
        register("a");
        api.post("/v1/namespaces/team/daemon-sets", named("agent")).ok();
        submit("p");
        settle();

        JsonNode impact = change(
                "dryRun=true&relocate=true",
                "'add': [{'key': 'patch', 'effect': 'NoExecute', 'startsAt': '" + second(3600) + "'}]");

        assertThat(items(impact.path("evictions")))
                .hasSize(2)
                .filteredOn(pod -> pod.has("stranded") || pod.has("movesTo"))
                .singleElement()
                .satisfies(pod -> assertThat(pod.path("stranded").asString()).contains("patch:NoExecute"));
    }

    @Test
    void aRemovalSaysWhoStillHoldsTheTaint() {
        register("a");
        List.of("person", "bot").forEach(holder -> taint("a", "fan", "'holder': '" + holder + "'"));

        assertThat(change("dryRun=false", "'remove': [{'key': 'fan', 'holder': 'person'}]")
                        .path("stillHeld")
                        .toString())
                .isEqualTo(json("[{'nodeName':'a','taint':{'key':'fan','effect':'NoExecute'},'holders':['bot']}]"));
    }

    @ParameterizedTest(name = "{0}, needing {1} of one healthy pod: {2}")
    @CsvSource({"IfHealthyBudget, 1, 200", "IfHealthyBudget, 2, 429", "AlwaysAllow, 2, 200"})
    void anUnreadyPodIsNotHealthyAndGoesByItsBudgetsPolicy(String policy, int needed, int status) {
        register("a");
        submit("ready", WEB);
        submit("unready", WEB, "'ready': false");
        api.put(PODS + "/unready", json("{" + WEB + "}")).ok();
        budget("'minAvailable': " + needed, "'unhealthyPodEvictionPolicy': '" + policy + "'");

        assertThat(api.get(BUDGET + "/web").ok().path("status").toString())
                .isEqualTo(json("{'healthy':1,'desired':%d,'disruptionsAllowed':0}", needed));
        api.post(PODS + "/ready/eviction").expect(429);
        api.post(PODS + "/unready/eviction").expect(status);
    }

    @Test
    void aDumpSaysWhichPodsAreReadyAndTheKubernetesApiShowsIt() {
        register("a");
        api.post(
                        "/v1/manifests",
                        json(
                                "{'apiVersion': 'v1', 'kind': 'Pod', 'metadata': {'name': 'p', 'namespace': 'team'}, 'spec': {'nodeName': 'a'},"
                                        + " 'status': {'phase': 'Running', 'conditions': [{'type': 'Ready', 'status': 'False'}]}}"))
                .ok();

        assertThat(pod("p").path("ready").asBoolean(true)).isFalse();
        assertThat(api.get("/api/v1/namespaces/team/pods/p").text()).contains(json("'type':'Ready','status':'False'"));
    }

    @Test
    void aPodThatHasGoneNamesItsRootCause() {
        List.of("a", "b", "c")
                .forEach(name -> register(name, "'capacity': {'cpu': '1'}", "'labels': {'name': '" + name + "'}"));
        List.of("a", "b").forEach(node -> submit("rank-" + node, on(node), "'group': 'train'"));
        submit("small", on("c"), "'requests': {'cpu': '1'}");
        submit("asked", on("c"), "'stopTimeoutSeconds': 60", "'priority': 99");

        taint("a", "xid", "'holder': 'bot'", "'reason': 'ECC errors'");
        submit("urgent", "'requests': {'cpu': '1'}", "'priority': 9", "'nodeSelector': {'name': 'c'}");
        api.post(PODS + "/asked/eviction", json("{'reason': 'rebalancing'}")).ok();
        api.post(PODS + "/asked/finish", json("{'exitCode': 143, 'reason': 'terminated'}"))
                .ok();
        settle();

        assertThat(pod("rank-b").path("disruption").toString())
                .contains("xid", json("'holds':[{'holder':'bot','reason':'ECC errors'}]"), "rank-a");
        assertThat(pod("small").at("/disruption/by/name").asString()).isEqualTo("urgent");
        assertThat(List.of(
                        pod("asked"),
                        list("/v1/events?type=dev.taintd.pod.stopped").get(0).at("/data/pod")))
                .allSatisfy(pod -> assertThat(pod.toString())
                        .contains("rebalancing", json("'exitCode':143,'reason':'terminated'")));
    }

    @Test
    void theGateWarnsOfAHopelessDrainAndFailsForItOnlyWhenAsked() {
        String dump = """
                {apiVersion: v1, kind: Node, metadata: {name: a}}
                ---
                {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {nodeName: a}}
                ---
                {apiVersion: v1, kind: Pod, metadata: {name: agent, namespace: ops, ownerReferences: [{kind: DaemonSet}]}, spec: {nodeName: a}}
                ---
                {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: all}, spec: {selector: {}, minAvailable: 1}}
                ---
                {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: blank}, spec: {}}
                """;
        String gate = "/v1/manifests/evaluations?addTaint=drain:NoExecute&check=true";

        assertThat(items(api.post(gate, "---\n" + dump).ok().path("warnings")))
                .map(warning -> warning.path("code").asString() + " "
                        + warning.path("name").asString())
                .containsExactly("Stranded web", "BudgetExceeded web");
        assertThat(api.post(gate + "&maxStranded=0", "---\n" + dump)
                        .expect(409)
                        .at("/failures/0/reason")
                        .asString())
                .isEqualTo("TooManyStranded");
    }

    private JsonNode change(String query, String fields) {
        return api.post("/v1/taint-changes?" + query, json("{'all': true, " + fields + "}"))
                .ok();
    }

    private void budget(String... terms) {
        api.post(BUDGET, named("web", "'selector': {'matchLabels': {'app': 'web'}}", String.join(", ", terms)))
                .ok();
    }
}
