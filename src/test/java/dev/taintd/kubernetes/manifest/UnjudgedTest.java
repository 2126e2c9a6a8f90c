package dev.taintd.kubernetes.manifest;

import static dev.taintd.kubernetes.manifest.Yaml.documents;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The gate never passes what it did not judge, and what it cannot judge costs no other object its verdict. */
class UnjudgedTest extends Scenario {

    private static final String NODE = Yaml.node("a", 4, "");
    private static final String TEMPLATE = "{spec: {containers: [{name: c, resources: {requests: {cpu: 1}}}]}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sets: [{count: 5, podTemplate: T}]                      | 5 |
            executor: {instances: 3, template: T}                   | 3 |
            groups: [{replicas: 1, minReplicas: 5, template: T}]    | 5 |
            replicas: 2, backoffLimit: 6, maxReplicas: 9, template: T | 2 |
            template: T                                             | 1 | no count
            replicas: two, template: T                              | 1 | /spec/replicas
            replicas: 1, pool: {numWorkers: 8, template: T}         | 1 | /spec/pool/numWorkers
            replicas: 2, template: {containers: [{name: c}]}        | 2 |
            """)
    void aTemplateIsCountedOrSaysThatItIsNot(String spec, int replicas, String caveat) {
        JsonNode report = judge(NODE, custom(spec.replace(": T", ": " + TEMPLATE)));

        assertThat(report.at("/workloads/0/replicas").asInt()).isEqualTo(replicas);
        assertThat(report.path("passed").asBoolean()).isEqualTo(caveat == null);
        assertThat(report.toString()).contains(caveat == null ? "" : caveat);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            executor: {instances: 50, cores: 8}                                            | /spec/executor/cores
            resources: {limits: {example.com/gpu: 1}}                                      | /spec/resources/limits
            rule: {template: {spec: {containers: [{resources: {limits: {memory: '?*'}}}]}}} | cannot be read
            template: {spec: {containers: [{}], tolerations_: [{}]}}                       | /spec/template/spec/tolerations_
            """)
    void whatCannotBeJudgedDrawsAWarningAndSparesTheRest(String spec, String warning) {
        JsonNode report = judge(NODE, Yaml.deployment("web", 1, ""), custom(spec));

        assertThat(texts(report.path("workloads"), "/name")).containsExactly("web");
        assertThat(texts(report.path("warnings"), "/detail"))
                .singleElement()
                .asString()
                .contains(warning);
        assertThat(report.path("passed").asBoolean()).isFalse();
    }

    @Test
    void aQuotaStatesAmountsAndMakesNoPods() {
        assertThat(judge(
                                NODE,
                                Yaml.deployment("web", 1, ""),
                                "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {cpu: 4}}}")
                        .path("passed")
                        .asBoolean())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"1, 3, Deferred, 3", "3, 1, Deferred, 3", "9, 1, Infeasible, 1"})
    void aPodThatIsBeingResizedTakesWhatTheSchedulerCounts(int asks, int has, String reason, String takes) {
        api.post("/v1/manifests?namespace=team", documents(NODE, """
                {kind: Pod, metadata: {name: p}, spec: {nodeName: a, containers: [{name: c, resources: {requests: {cpu: %d}}}]},
                 status: {phase: Running, containerStatuses: [{name: c, resources: {requests: {cpu: %d}}}],
                          conditions: [{type: PodResizePending, status: 'True', reason: %s}]}}""".formatted(asks, has, reason)))
                .ok();

        assertThat(pod("p").at("/requests/cpu").asString()).isEqualTo(takes);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{} | 1", "{single: {}} | 1", "{all: {}} | 2"})
    void aGangIsPlacedWholeAndEvictedAsItsGroupSays(String mode, int victims) {
        String gang =
                "{kind: PodGroup, metadata: {name: g}, spec: {schedulingPolicy: {gang: {minCount: 2}}, disruptionMode: "
                        + mode + "}}";
        UnaryOperator<String> member = name -> Yaml.pod(name, "schedulingGroup: {podGroupName: g}");
        api.post(
                        "/v1/manifests?namespace=team",
                        documents(Yaml.node("a", 1, ""), gang, member.apply("one"), member.apply("two")))
                .ok();
        assertThat(podsIn("Bound")).isEmpty();
        register("b", "'capacity': {'cpu': '1'}");
        settle();
        assertThat(podsIn("Bound")).hasSize(2);

        assertThat(taint("a", "fan").at("/impact/evictions")).hasSize(victims);
        at(1);

        assertThat(podsIn("Evicted")).hasSize(victims);
    }

    @Test
    void anAllocatedClaimToleratesWhatItsAllocationSays() {
        api.post(
                        "/v1/manifests?namespace=team",
                        documents(
                                NODE,
                                Yaml.slice("s", "a", 1, "{name: gpu-0, taints: [{key: hot, effect: NoExecute}]}"),
                                """
                {kind: ResourceClaim, metadata: {name: c},
                 spec: {devices: {requests: [{name: r, firstAvailable: [{name: best, deviceClassName: x},
                   {name: any, deviceClassName: x, tolerations: [{key: hot, operator: Exists}]}]}]}},
                 status: {allocation: {devices: {results: [{request: r/any, driver: gpu.example.com, pool: a, device: gpu-0,
                   tolerations: [{key: hot, operator: Exists}]}]}}}}""",
                                Yaml.dumped(
                                        Yaml.pod("p", "nodeName: a, resourceClaims: [{name: c, resourceClaimName: c}]"),
                                        "Running")))
                .ok();

        assertThat(pod("p").path("devices")).hasSize(1);
        assertThat(evictAt("p")).isNull();
    }

    @Test
    void aBudgetWithNeitherLimitLetsNobodyGo() {
        api.post(
                        "/v1/manifests?namespace=team",
                        documents(
                                NODE,
                                Yaml.pod("p", ""),
                                "{kind: PodDisruptionBudget, metadata: {name: b}, spec: {selector: {}}}"))
                .ok();

        api.post(PODS + "/p/eviction").expect(429);
    }

    private static String custom(String spec) {
        return "{apiVersion: example.com/v1, kind: Thing, metadata: {name: t}, spec: {" + spec + "}}";
    }

    private JsonNode judge(String... documents) {
        return api.post(
                        "/v1/manifests/evaluations?failOn=NotEvaluated",
                        documents(Yaml.node("roomy", 64, ""), documents(documents)))
                .ok();
    }
}
