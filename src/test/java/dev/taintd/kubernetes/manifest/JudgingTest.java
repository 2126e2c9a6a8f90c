package dev.taintd.kubernetes.manifest;

import static dev.taintd.kubernetes.manifest.Yaml.deployment;
import static dev.taintd.kubernetes.manifest.Yaml.documents;
import static dev.taintd.kubernetes.manifest.Yaml.slice;
import static dev.taintd.kubernetes.manifest.Yaml.workload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Nothing that bears on placement is passed over in silence. */
class JudgingTest extends Scenario {

    private static final String NODE = Yaml.node("a", 4, "");
    private static final String TEMPLATE = "{spec: {containers: [{name: c, resources: {requests: {cpu: 1}}}]}}";
    private static final String GPU_CLASS = """
            {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: big},
             spec: {extendedResourceName: example.com/gpu, selectors: [{cel: {expression: "%s"}}]}}""";
    private static final String WANTS_GPU =
            "{kind: Pod, metadata: {name: p, namespace: team}, spec: {containers: [{name: c, resources: {limits: {example.com/gpu: 1}}}]}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Pod                 | spec: {containers: [{name: c, tolerations: [{key: k}]}]}   | /spec/containers/0/tolerations | spec.tolerations
            Pod                 | spec: {toleration: [{key: k}]}                             | /spec/toleration               | tolerations
            Pod                 | spec: {node_selector: {a: b}}                              | /spec/node_selector            | nodeSelector
            Pod                 | spec: {nodeAffinity: {a: b}}                               | /spec/nodeAffinity             | spec.affinity.nodeAffinity
            Deployment          | spec: {tolerations: [{key: k}], template: {}}              | /spec/tolerations              | spec.template.spec.tolerations
            CronJob             | spec: {nodeSelector: {a: b}}                               | /spec/nodeSelector             | spec.jobTemplate.spec.template.spec.nodeSelector
            Node                | taints: [{key: k, effect: NoSchedule}]                     | /taints                        | spec.taints
            PodDisruptionBudget | spec: {minAvailible: 1}                                    | /spec/minAvailible             | minAvailable
            RuntimeClass        | tolerations: [{key: k}]                                    | /tolerations                   | scheduling.tolerations
            """)
    void aSlipIsRefusedWithItsLineAndItsRightPlace(String kind, String fields, String pointer, String place) {
        JsonNode fault = evaluate(NODE, "kind: %s\nmetadata: {name: x}\n%s".formatted(kind, fields))
                .expect(422)
                .at("/errors/0");

        assertThat(fault.path("pointer").asString()).isEqualTo(pointer);
        assertThat(fault.path("detail").asString()).contains("line 5", place);
    }

    @Test
    void bothDoorsRefuseASlipAndTakeAFieldOfANewerKubernetes() {
        String pod =
                "{'apiVersion': 'v1', 'kind': 'Pod', 'metadata': {'name': '%s'}, 'spec': {'containers': [{'name': 'c'}], '%s': [{'key': 'k'}]}}";

        for (String door : List.of("/v1/manifests", "/api/v1/namespaces/team/pods")) {
            assertThat(api.post(door, json(pod, "slip", "toleratoins"))
                            .expect(422)
                            .toString())
                    .contains("tolerations");
            api.post(door, json(pod, "newer", "evictionResponders")).ok();
        }
    }

    @Test
    void eachTemplateOfAnUnknownKindIsJudgedWithItsOwnCount() {
        JsonNode report = evaluate(
                        NODE,
                        "{apiVersion: x.io/v1, kind: Cluster, metadata: {name: c}, spec: {head: {template: %1$s}, workers: [{replicas: 3, numOfHosts: 2, template: %1$s}]}}"
                                .formatted(TEMPLATE),
                        "{apiVersion: x.io/v1, kind: Set, metadata: {name: s}, spec: {jobs: [{replicas: 2, template: {spec: {parallelism: 2, template: %s}}}]}}"
                                .formatted(TEMPLATE))
                .ok();

        assertThat(texts(report.path("workloads"), "/template"))
                .containsExactly(
                        "/spec/head/template", "/spec/workers/0/template", "/spec/jobs/0/template/spec/template");
        assertThat(texts(report.path("workloads"), "/replicas")).containsExactly("1", "6", "4");
        assertThat(texts(report.path("workloads"), "/fitting")).containsExactly("1", "4", "4");
        assertThat(report.path("passed").asBoolean()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tolerations: [{key: k}]",
                "agent: {nodeSelector: {a: b}}",
                "workloadRef: {kind: Deployment, name: d}"
            })
    void aKindThatMakesPodsOutOfSightIsNotEvaluated(String spec) {
        JsonNode report = evaluate(
                        NODE, "{apiVersion: x.io/v1, kind: Thing, metadata: {name: t}, spec: {" + spec + "}}")
                .ok();

        assertThat(texts(report.path("warnings"), "/code")).containsExactly("NotEvaluated");
    }

    @Test
    void anEndedJobStaysEndedAndAGeneratedNameIsNewEachTime() {
        String ended = workload("Job", "done", "", "")
                .replaceFirst("}$", ", status: {conditions: [{type: Complete, status: 'True'}]}}");
        String generated = "{kind: Pod, metadata: {generateName: run-}, spec: {containers: [{name: c}]}}";

        apply(ended, generated, generated);
        settle();

        assertThat(texts(api.get("/v1/pods").ok().path("items"), "/name"))
                .hasSize(2)
                .allMatch(name -> name.matches("run-.{5}"));
    }

    @Test
    void aBudgetCountsTheWorkloadBesideItOrSaysThatItLetsNobodyGo() {
        String budget =
                "{kind: PodDisruptionBudget, metadata: {name: %1$s}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: %1$s}}}}";

        JsonNode report = apply(budget.formatted("web"), deployment("web", 5, ""), budget.formatted("alone"));

        assertThat(api.get("/v1/namespaces/team/disruption-budgets/web")
                        .ok()
                        .path("expectedPods")
                        .asInt())
                .isEqualTo(5);
        assertThat(texts(report.path("warnings"), "/name")).containsExactly("alone");
        assertThat(texts(report.path("warnings"), "/code")).containsExactly("BudgetWithoutCount");
    }

    @Test
    void aDeviceAskedForAsAnExtendedResourceIsHeldAndEvicts() {
        apply(
                NODE,
                slice("a", "a", 1, "{name: gpu-0}"),
                GPU_CLASS.formatted("device.driver == 'gpu.example.com'"),
                WANTS_GPU);

        api.post("/v1/nodes/a/devices/gpu-0/taints", json("'ecc:NoExecute'")).ok();
        settle();

        assertThat(reason("p")).isEqualTo("DeletionByDeviceTaintManager");
    }

    @Test
    void aClassThatNamesNoOneDriverWarns() {
        JsonNode report = evaluate(NODE, GPU_CLASS.formatted("device.driver == 'a' || device.driver == 'b'"), WANTS_GPU)
                .ok();

        assertThat(report.at("/workloads/0/evaluation/warnings").toString())
                .contains("NotEvaluated", "plainly name one driver");
    }

    @Test
    void anUnknownDeviceEffectIsNone() {
        apply(NODE, slice("a", "a", 1, "{name: gpu-0, taints: [{key: k, effect: NoCharge}]}"));

        assertThat(node("a").at("/devices/0/taints/0/effect").asString()).isEqualTo("None");
    }

    @Test
    void aGangIsPlacedWholeOrNotAtAll() {
        String gang =
                "{apiVersion: scheduling.k8s.io/v1alpha2, kind: PodGroup, metadata: {name: g}, spec: {schedulingPolicy: {gang: {minCount: 2}}}}";
        String member = "schedulingGroup: {podGroupName: g}";

        apply(NODE, gang, Yaml.pod("one", member));
        settle();
        assertThat(podsIn("Pending")).containsExactly("one");

        apply(gang, Yaml.pod("two", member));
        settle();
        assertThat(podsIn("Bound")).containsExactly("one", "two");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replicaCount: 2                           | helm template
            - {key: gpu, operator: Exists}            | spec.tolerations
            {kind:\u00a0Pod, metadata: {name: p}}     | no-break space
            """)
    void whatIsNoManifestIsToldWhatToDo(String body, String advice) {
        assertThat(evaluate(body).expect(422).path("detail").asString()).contains(advice);
    }

    private Api.Reply evaluate(String... documents) {
        return api.post("/v1/manifests/evaluations", documents(documents));
    }

    private JsonNode apply(String... documents) {
        return api.post("/v1/manifests?namespace=team", documents(documents)).ok();
    }
}
