package dev.taintd.kubernetes.manifest;

import static dev.taintd.kubernetes.manifest.Yaml.deployment;
import static dev.taintd.kubernetes.manifest.Yaml.documents;
import static dev.taintd.kubernetes.manifest.Yaml.dumped;
import static dev.taintd.kubernetes.manifest.Yaml.node;
import static dev.taintd.kubernetes.manifest.Yaml.pod;
import static dev.taintd.kubernetes.manifest.Yaml.slice;
import static dev.taintd.kubernetes.manifest.Yaml.terminating;
import static dev.taintd.kubernetes.manifest.Yaml.workload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.LiveTaintd;
import dev.taintd.support.TestDatabase;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Both manifest routes. Tests that store things keep to names of their own. */
class ManifestsTest {

    private static final String GPU_TEMPLATE =
            "{kind: ResourceClaimTemplate, metadata: {name: gpu}, spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.example.com}}]}}}}";
    private static final String WANTS_GPU = "resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]";

    private static LiveTaintd taintd;
    private static Api operator;

    @BeforeAll
    static void start() {
        taintd = LiveTaintd.on(
                TestDatabase.create(),
                "--taintd.auth.tokens[0].name=root",
                "--taintd.auth.tokens[0].role=operator",
                "--taintd.auth.tokens[0].token=root-0123456789abcdef",
                "--taintd.auth.tokens[1].name=ci",
                "--taintd.auth.tokens[1].role=platform",
                "--taintd.auth.tokens[1].namespaces=builds",
                "--taintd.auth.tokens[1].token=ci-0123456789abcdef",
                "--taintd.auth.tokens[2].name=guest",
                "--taintd.auth.tokens[2].role=viewer",
                "--taintd.auth.tokens[2].token=guest-0123456789abcdef");
        operator = as("root");
    }

    @AfterAll
    static void stop() {
        taintd.close();
    }

    @Nested
    class Applying {

        @Test
        void everyStoredKindIsCreatedOnceWhateverTheOrder() {
            String body = documents(
                    pod("all", "runtimeClassName: all, priorityClassName: all, " + WANTS_GPU),
                    workload("Job", "all", "suspend: true", ""),
                    workload("DaemonSet", "all", "", "nodeSelector: {host: none}"),
                    "{kind: PodDisruptionBudget, metadata: {name: all}, spec: {minAvailable: 50%, selector: {}}}",
                    "{kind: DeviceTaintRule, metadata: {name: all}, spec: {deviceSelector: {pool: all}, taint: {key: warm, effect: None}}}",
                    slice("all", "all", 1, "{name: gpu-0}"),
                    node("all", 4, "taints: [{key: all, effect: NoSchedule}]"),
                    "{kind: PriorityClass, metadata: {name: all}, value: 7}",
                    "{kind: RuntimeClass, metadata: {name: all}, scheduling: {nodeSelector: {host: all}}, overhead: {podFixed: {cpu: 100m}}}",
                    "{kind: Namespace, metadata: {name: all, annotations: {scheduler.alpha.kubernetes.io/defaultTolerations: '[{\"key\": \"all\"}]'}}}",
                    GPU_TEMPLATE,
                    deployment("all", 1, ""),
                    "{apiVersion: longhorn.io/v1beta2, kind: Node, metadata: {name: other}}");

            JsonNode first = apply("?namespace=all", body).ok();
            JsonNode second = apply("?namespace=all", body).ok();

            assertThat(column(first.get("applied"), "kind"))
                    .hasSize(10)
                    .startsWith("Pod", "Job")
                    .endsWith("Namespace");
            assertThat(column(first.get("applied"), "result")).containsOnly("created");
            assertThat(column(first.get("skipped"), "kind"))
                    .containsExactly("ResourceClaimTemplate", "Deployment", "Node");
            assertThat(column(second.get("applied"), "result")).containsOnly("unchanged");
            JsonNode pod = operator.get("/v1/namespaces/all/pods/all").ok();
            assertThat(pod.at("/nodeName").asString()).isEqualTo("all");
            assertThat(pod.at("/priority").asInt()).isEqualTo(7);
            assertThat(pod.at("/devices/0/name").asString()).isEqualTo("gpu-0");
        }

        @Test
        void aLateRefusalStoresNothingAndNamesTheKubernetesField() {
            JsonNode problem = apply("", documents(node("undone", 1, ""), pod("lost", "nodeName: nowhere")))
                    .expect(422);

            assertThat(problem.at("/errors/0/pointer").asString()).isEqualTo("/spec/nodeName");
            assertThat(problem.at("/errors/0/detail").asString()).startsWith("document 2, line 3 (Pod default/lost)");
            operator.get("/v1/nodes/undone").expect(404);
        }

        @Test
        void theFaultsOfAllDocumentsAreReportedTogether() {
            String body = documents(
                    node("one", 1, "taints: [{key: k, value: true, effect: NoSchedule}]"),
                    "kind: node\nmetadata: {name: two}",
                    "metadata: {name: three}",
                    "kind: Pod.");

            assertThat(column(apply("", body).expect(422).get("errors"), "detail"))
                    .satisfiesExactly(
                            detail -> assertThat(detail).contains("line 1", "put it in quotes"),
                            detail -> assertThat(detail).contains("line 3", "must be spelled Node"),
                            detail -> assertThat(detail).contains("line 6", "is required"),
                            detail -> assertThat(detail).contains("line 8", "is not a kind"));
        }

        @Test
        void aDryRunAnswersTheSameAndStoresNothing() {
            assertThat(apply("?dryRun=true", node("dry", 1, ""))
                            .ok()
                            .at("/applied/0/result")
                            .asString())
                    .isEqualTo("created");
            operator.get("/v1/nodes/dry").expect(404);
        }

        @Test
        void itChangesItsOwnTaintsValueAndRemovesNoTaint() {
            apply(
                            "",
                            node(
                                    "kept",
                                    1,
                                    "taints: [{key: a, value: old, effect: NoSchedule}, {key: b, effect: NoSchedule}]"))
                    .ok();
            apply("", node("kept", 1, "taints: [{key: a, value: new, effect: NoSchedule}]"))
                    .ok();

            JsonNode taints = operator.get("/v1/nodes/kept").ok().get("taints");
            assertThat(column(taints, "key")).containsExactly("a", "b");
            assertThat(taints.at("/0/value").asString()).isEqualTo("new");
        }

        @Test
        void itLeavesTheValueOfATaintThatOthersHoldToo() {
            apply("", node("joint", 1, "taints: [{key: a, value: old, effect: NoSchedule}]"))
                    .ok();
            operator.post(
                            "/v1/nodes/joint/taints",
                            Map.of("key", "a", "value", "old", "effect", "NoSchedule", "holder", "bot"))
                    .ok();

            apply("", node("joint", 1, "taints: [{key: a, value: new, effect: NoSchedule}]"))
                    .expect(409);
        }

        @Test
        void slicesAddUpAndAnOutdatedOneIsSkipped() {
            String closed = "unschedulable: true";
            apply("", documents(node("sliced", 1, closed), slice("one", "sliced", 2, "{name: gpu-0}")))
                    .ok();
            JsonNode report = apply(
                            "",
                            documents(
                                    node("sliced", 1, ""),
                                    slice("two", "sliced", 2, "{name: gpu-1}"),
                                    slice("old", "sliced", 1, "{name: gone}")))
                    .ok();

            JsonNode node = operator.get("/v1/nodes/sliced").ok();
            assertThat(column(node.get("devices"), "name")).containsExactly("gpu-0", "gpu-1");
            assertThat(node.get("unschedulable").asBoolean()).isTrue();
            assertThat(column(report.get("skipped"), "name")).containsExactly("old");
        }

        @Test
        void aMissingClaimIsRefusedAndASharedOneWarns() {
            String claim =
                    "{kind: ResourceClaim, metadata: {name: one}, spec: {devices: {requests: [{name: gpu, deviceClassName: d}]}}}";
            String uses = "resourceClaims: [{name: gpu, resourceClaimName: one}]";

            assertThat(apply("", pod("alone", uses)).expect(422).toString())
                    .contains("/spec/resourceClaims/0", "not in the body");
            assertThat(apply("", documents(claim, pod("first", uses), pod("second", uses)))
                            .ok()
                            .path("warnings")
                            .toString())
                    .contains("shared with Pod default/first");
        }

        @Test
        void aDumpedPodKeepsItsPriorityWithoutItsClassAndEndedOnesAreSkipped() {
            String spec = "nodeName: dumped, priorityClassName: elsewhere, priority: 9, runtimeClassName: elsewhere";
            String body = documents(
                    node("dumped", 1, "unschedulable: true"),
                    dumped(pod("running", spec), "Running"),
                    dumped(pod("done", spec), "Succeeded"),
                    terminating(pod("leaving", spec)));

            assertThat(column(apply("?namespace=dump", body).ok().get("skipped"), "name"))
                    .containsExactly("done", "leaving");
            assertThat(operator.get("/v1/namespaces/dump/pods/running")
                            .ok()
                            .get("priority")
                            .asInt())
                    .isEqualTo(9);
            apply("?namespace=dump", pod("written", spec)).expect(422);
        }

        @Test
        void aLegacyAnnotationDrawsAWarningUntilItIsMigrated() {
            String old =
                    "{kind: Node, metadata: {name: legacy, annotations: {scheduler.alpha.kubernetes.io/taints: '[{\"key\": \"db\", \"effect\": \"NoSchedule\"}]'}}}";

            assertThat(column(apply("", old).ok().get("warnings"), "code")).containsExactly("LegacyKey");
            assertThat(operator.get("/v1/nodes/legacy").ok().get("taints")).isEmpty();
            assertThat(apply("?migrateLegacy=true", old).ok().get("warnings")).isEmpty();
            apply("", "{kind: Node, metadata: {name: legacy}}").ok();
            assertThat(column(operator.get("/v1/nodes/legacy").ok().get("taints"), "key"))
                    .containsExactly("db");
        }

        @Test
        void anythingBeyondTheCallersRoleRefusesTheWhole() {
            String own = pod("build", "schedulerName: none");

            as("ci").post("/v1/manifests", documents(own, node("smuggled", 1, "")))
                    .expect(403);
            as("ci").post("/v1/manifests?namespace=other", own).expect(403);
            as("guest").post("/v1/manifests", deployment("web", 1, "")).expect(403);
            operator.get("/v1/namespaces/builds/pods/build").expect(404);
            assertThat(as("ci").post("/v1/manifests", own)
                            .ok()
                            .at("/applied/0/namespace")
                            .asString())
                    .isEqualTo("builds");
        }

        @ParameterizedTest
        @ValueSource(
                strings = {"application/x-www-form-urlencoded", "application/yaml", "text/plain; charset=ISO-8859-1"})
        void theContentTypeDoesNotMatter(String type) {
            JsonNode report = operator.withHeader("Content-Type", type)
                    .post("/v1/manifests?dryRun=true", "# a=100%&b\n" + node("typed", 1, ""))
                    .ok();

            assertThat(column(report.get("applied"), "name")).containsExactly("typed");
        }
    }

    @Nested
    class Gating {

        private static final String DRAIN = "&addTaint=drain:NoExecute&labelSelector=host%3Da";

        @Test
        void allReplicasMustFitBesideTheRunningPods() {
            String cluster = documents(node("a", 3, ""), node("b", 1, ""), pod("db", "nodeName: a"));

            gate("", cluster, deployment("web", 3, "")).expect(200);
            JsonNode report = gate("", cluster, deployment("web", 4, "")).expect(409);

            assertThat(column(report.get("failures"), "reason")).containsExactly("DoesNotFit");
            assertThat(report.at("/workloads/0/fitting").asInt()).isEqualTo(3);
            assertThat(report.get("type").asString()).isEqualTo("urn:taintd:problem:check-failed");
        }

        @Test
        void aWorkloadsOwnPodsOccupyNothingButTheirNamesakesElsewhereDo() {
            String elsewhere = pod("web-3", "nodeName: a").replace("metadata: {", "metadata: {namespace: other, ");
            String cluster =
                    documents(node("a", 3, ""), pod("web-1", "nodeName: a"), pod("web-2", "nodeName: a"), elsewhere);

            assertThat(fitting(cluster, deployment("web", 9, ""))).isEqualTo(2);
        }

        @Test
        void aNodeThatWouldEvictThePodLaterIsNoPlaceToStay() {
            String tainted = node("a", 8, "taints: [{key: spot, effect: NoExecute}]");

            assertThat(fitting(
                            tainted,
                            deployment(
                                    "web", 1, "tolerations: [{key: spot, effect: NoExecute, tolerationSeconds: 60}]")))
                    .isZero();
            assertThat(fitting(tainted, deployment("web", 1, "tolerations: [{key: spot}]")))
                    .isOne();
        }

        @Test
        void aNodeWithoutCapacityTakesAnyNumber() {
            assertThat(fitting("{kind: Node, metadata: {name: a}}", deployment("web", Integer.MAX_VALUE, "")))
                    .isEqualTo(Integer.MAX_VALUE);
        }

        @Test
        void aDaemonSetNeedsOneNodeAndToleratesACordon() {
            gate("", node("a", 1, "unschedulable: true"), workload("DaemonSet", "agent", "", ""))
                    .expect(200);
            gate("", node("a", 1, "unschedulable: true"), deployment("web", 1, ""))
                    .expect(409);
        }

        @Test
        void replicasNeedDevicesOfTheirOwn() {
            String devices =
                    "{name: gpu-0}, {name: gpu-1}, {name: gpu-2}, {name: bad, taints: [{key: ecc, effect: NoSchedule}]}";
            String cluster = documents(
                    node("a", 8, ""),
                    slice("a", "a", 1, devices),
                    GPU_TEMPLATE,
                    pod("train", "nodeName: a, " + WANTS_GPU));

            assertThat(fitting(cluster, deployment("web", 5, WANTS_GPU))).isEqualTo(2);
        }

        @Test
        void aRealDumpsOddPodsDoNotFailItAndOnlyTheRunningOnesAreEvicted() {
            String dump = documents(
                    node("a", 8, ""),
                    dumped(
                            pod(
                                    "classy",
                                    "nodeName: a, priorityClassName: high, priority: 5, runtimeClassName: vm, "
                                            + WANTS_GPU),
                            "Running"),
                    dumped(pod("orphan", "nodeName: gone"), "Running"),
                    dumped(pod("done", "nodeName: a"), "Failed"),
                    terminating(pod("leaving", "nodeName: a")));

            JsonNode report =
                    gate(DRAIN + "&maxEvictions=1&failOn=NotEvaluated", dump).expect(200);

            assertThat(column(report.at("/impact/evictions"), "name")).containsExactly("classy");
            assertThat(column(report.get("skipped"), "name")).containsExactlyInAnyOrder("orphan", "done");
            assertThat(fitting(dump, deployment("web", 9, ""))).isEqualTo(6);
            assertThat(column(gate(DRAIN + "&maxEvictions=0", dump).expect(409).get("failures"), "reason"))
                    .containsExactly("TooManyEvictions");
        }

        @Test
        void itsImpactIsThatOfTheRealChange() {
            String cluster = documents(
                    node("twin", 8, "unschedulable: true"),
                    pod("plain", "nodeName: twin"),
                    pod(
                            "patient",
                            "nodeName: twin, tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 60}]"),
                    pod("agent", "nodeName: twin, tolerations: [{operator: Exists}]"));
            String taint = "node.kubernetes.io/not-ready:NoExecute";
            apply("?namespace=twin", cluster).ok();

            JsonNode supposed =
                    gate("&namespace=twin&addTaint=" + taint, cluster).ok().get("impact");
            JsonNode real = operator.post(
                            "/v1/taint-changes", Map.of("nodeNames", List.of("twin"), "add", List.of(taint)))
                    .ok();

            assertThat(column(supposed.get("evictions"), "evictAfterSeconds")).containsExactly("60", "300");
            for (String list : List.of("evictions", "staying")) {
                assertThat(column(supposed.get(list), "name")).isNotEmpty().isEqualTo(column(real.get(list), "name"));
            }
        }

        @Test
        void theStoredFleetServesOnlyWhenItIsAskedForAndStaysAsItIs() {
            String here = "nodeSelector: {host: stored}, tolerations: [{key: own}]";
            apply(
                            "?namespace=stored",
                            documents(
                                    node("stored", 2, "taints: [{key: own, effect: NoSchedule}]"),
                                    pod("web-1", here),
                                    pod("db", here)))
                    .ok();
            String query = "&namespace=stored&fleet=stored";

            assertThat(column(
                            gate("&namespace=stored", deployment("web", 1, here))
                                    .expect(409)
                                    .get("failures"),
                            "reason"))
                    .containsExactly("NoNodes");
            gate(query, deployment("web", 1, here)).expect(200);
            gate(query, deployment("web", 2, here)).expect(409);
            JsonNode drained = gate(query + "&addTaint=drain:NoExecute&labelSelector=host%3Dstored", "---")
                    .ok();
            assertThat(column(drained.at("/impact/evictions"), "name")).containsExactlyInAnyOrder("web-1", "db");
            assertThat(operator.get("/v1/namespaces/stored/pods/db")
                            .ok()
                            .get("phase")
                            .asString())
                    .isEqualTo("Bound");
        }

        @Test
        void itFailsWhenEitherCommandBeforeThePipePrintedNothing() {
            assertThat(column(
                            gate(DRAIN, "", deployment("web", 0, ""))
                                    .expect(409)
                                    .get("failures"),
                            "reason"))
                    .containsExactly("NoNodes");
            assertThat(column(gate("", node("a", 1, ""), "").expect(409).get("failures"), "reason"))
                    .containsExactly("NothingToJudge");
            gate("", "").expect(409);
        }

        @Test
        void theClassesOfTheBodyShapeItsPods() {
            String vm =
                    "{kind: RuntimeClass, metadata: {name: vm}, overhead: {podFixed: {cpu: 1}}, scheduling: {tolerations: [{key: vm}]}}";
            String cluster = node("a", 4, "taints: [{key: vm, effect: NoSchedule}]");
            String web = deployment("web", 4, "runtimeClassName: vm, priorityClassName: elsewhere");

            assertThat(fitting(documents(cluster, vm), web)).isEqualTo(2);
            assertThat(gate("", cluster, web)
                            .expect(422)
                            .at("/errors/0/pointer")
                            .asString())
                    .isEqualTo("/spec/template/spec/runtimeClassName");
        }

        @Test
        void aWarningFailsItOnlyOnRequest() {
            String rollout = "{kind: Rollout, metadata: {name: canary}, spec: {workloadRef: {name: web}}}";
            String body =
                    documents(node("a", 1, ""), deployment("web", 1, "tolerations: [{operator: Exists}]"), rollout);

            gate("&failOn=NearMiss", body).expect(200);
            assertThat(column(
                            gate("&failOn=NotEvaluated,ToleratesEverything", body)
                                    .expect(409)
                                    .get("failures"),
                            "detail"))
                    .satisfiesExactly(
                            detail -> assertThat(detail).startsWith("Rollout canary: NotEvaluated"),
                            detail -> assertThat(detail).startsWith("Deployment default/web: ToleratesEverything"));
        }

        @Test
        void equalPodsAreEachReportedUnderTheirOwnName() {
            String generated = pod("hook", "").replace("name: hook,", "generateName: hook-,");

            JsonNode workloads =
                    gate("", node("a", 1, ""), pod("one", ""), generated).ok().get("workloads");

            assertThat(workloads
                            .valueStream()
                            .map(workload -> workload.at("/evaluation/pod/name").asString()))
                    .containsExactly("one", "hook");
        }

        @Test
        void aBuildLogGetsTables() {
            Api.Reply reply = as("guest")
                    .withHeader("Accept", "text/plain")
                    .post(
                            "/v1/manifests/evaluations?check=true" + DRAIN,
                            documents(node("a", 2, ""), pod("db", "nodeName: a"), deployment("web", 2, "")));

            assertThat(reply.status()).isEqualTo(409);
            assertThat(reply.header("Content-Type")).startsWith("text/plain");
            assertThat(reply.text())
                    .containsPattern("Deployment default/web +0/2 ")
                    .contains("the pod does not tolerate drain:NoExecute")
                    .containsPattern("default/db +a +at once +drain:NoExecute")
                    .endsWith("FAILED\n");
        }

        @ParameterizedTest
        @CsvSource({
            "addTaint=drain, 400",
            "labelSelector=host, 400",
            "failOn=Nearmiss, 400",
            "fleet=live, 400",
            "maxEvictions=-1, 400",
            "namespace=A, 400",
            "addTaint=drain:NoExecute&labelSelector=absent, 422"
        })
        void aSlipInTheQueryNeverPasses(String query, int status) {
            gate("&" + query, node("a", 1, ""), deployment("web", 1, "")).expect(status);
        }

        private static Api.Reply gate(String query, String... documents) {
            return as("guest").post("/v1/manifests/evaluations?check=true" + query, documents(documents));
        }

        private static int fitting(String cluster, String workload) {
            return operator.post("/v1/manifests/evaluations", documents(cluster, workload))
                    .ok()
                    .at("/workloads/0/fitting")
                    .asInt();
        }
    }

    private static Api as(String caller) {
        return taintd.api().withToken(caller + "-0123456789abcdef");
    }

    private static Api.Reply apply(String query, String body) {
        return operator.post("/v1/manifests" + query, body);
    }

    private static List<String> column(JsonNode rows, String field) {
        return rows.valueStream().map(row -> row.path(field).asString()).toList();
    }
}
