package dev.taintd.kubernetes.translation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.taintd.kubernetes.yaml.Documents;
import dev.taintd.model.DeviceClaim;
import dev.taintd.model.Effect;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Meta;
import dev.taintd.model.NodeAffinity;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Quantity;
import dev.taintd.model.Ref;
import dev.taintd.model.Toleration;
import dev.taintd.model.Warning;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TranslatorTest {

    private static final Translator AS_WRITTEN = new Translator("default", Legacy.WARN);
    private static final Translator MIGRATING = new Translator("default", Legacy.MIGRATE);

    private static final String OLD_NODE = """
            metadata:
              name: a
              annotations:
                scheduler.alpha.kubernetes.io/taints: '[{"key": "db", "effect": "NoSchedule"}, {"key": "k", "value": "old", "effect": "NoSchedule"}]'
            spec:
              taints:
              - {key: k, value: new, effect: NoSchedule}
              - {key: node.alpha.kubernetes.io/notReady, effect: NoExecute}
            """;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            containers add up                              | containers: [R(1), R(500m)]                                     | 1500m
            a limit implies a request                      | containers: [L(2)]                                              | 2
            a request wins over its limit                  | containers: [{resources: {requests: {cpu: 0}, limits: {cpu: 2}}}] | 0
            the largest init container is a floor          | initContainers: [R(3), L(4)], containers: [R(1)]                | 4
            a small init container changes nothing         | initContainers: [R(1)], containers: [R(1), R(1)]                | 2
            a sidecar runs beside the containers           | initContainers: [S(1)], containers: [R(2)]                      | 3
            a sidecar runs beside later init containers    | initContainers: [S(1), R(4)], containers: [R(1)]                | 5
            and not beside earlier ones                    | initContainers: [R(4), S(1)], containers: [R(1)]                | 4
            overhead comes on top                          | overhead: {cpu: 250m}, initContainers: [R(2)], containers: [R(1)] | 2250m
            once only with a runtime class                 | overhead: {cpu: 250m}, runtimeClassName: vm, containers: [R(1)] | 1250m
            pod-level requests replace the sum             | resources: {requests: {cpu: 8}}, containers: [R(1)]             | 8
            a pod-level limit stands in for no request     | resources: {limits: {cpu: 8}}, containers: [{}]                 | 8
            a pod-level limit leaves the containers' alone | resources: {limits: {cpu: 8}}, containers: [R(1)]               | 1
            """)
    void requestsAreSummedAsTheSchedulerDoes(String rule, String spec, String cpu) {
        String written = spec.replaceAll("R\\((\\w+)\\)", "{resources: {requests: {cpu: $1}}}")
                .replaceAll("L\\((\\w+)\\)", "{resources: {limits: {cpu: $1}}}")
                .replaceAll("S\\((\\w+)\\)", "{restartPolicy: Always, resources: {requests: {cpu: $1}}}");

        assertThat(pod(written).value().request().spec().amounts())
                .isEqualTo(Map.of("cpu", Quantity.parse(cpu).amountOf("cpu")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}}",
                "affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}",
                "topologySpreadConstraints: [{maxSkew: 1}]",
                "schedulingGates: [{name: quota}]",
                "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]",
                "containers: [{ports: [{containerPort: 80, hostPort: 80}]}]",
                "hostNetwork: true, containers: [{ports: [{containerPort: 80}]}]"
            })
    void whatTaintdCannotJudgeDrawsAWarning(String spec) {
        assertThat(pod(spec).warnings()).extracting(Warning::code).containsExactly(Warning.Code.NotEvaluated);
    }

    @Test
    void whatDoesNotBearOnPlacementIsPassedOverInSilence() {
        Translated<PodObject> pod = pod("""
                affinity: {podAntiAffinity: {}}, volumes: [{name: v, emptyDir: {}}], dnsPolicy: 3,
                containers: [{ports: [{containerPort: 80}], env: [{name: A, value: true}]}]""");

        assertThat(pod.warnings()).isEmpty();
        assertThat(pod.value().request().spec()).isEqualTo(PodSpec.EMPTY);
    }

    @Test
    void faultsPointAtTheKubernetesFields() {
        JsonNode cronJob = yaml("""
                metadata: {name: Nightly}
                spec:
                  jobTemplate:
                    spec:
                      template:
                        spec:
                          tolerations: [{key: k, effect: NoExecute, tolerationsSeconds: 5}]
                          containers: [{resources: {requests: {cpu: lots}}}]
                """);

        assertThat(catchThrowableOfType(ProblemException.class, () -> AS_WRITTEN.cronJob(cronJob))
                        .faults())
                .extracting(Violation::pointer)
                .containsExactlyInAnyOrder(
                        "/metadata/name",
                        "/spec/jobTemplate/spec/template/spec/tolerations/0/tolerationsSeconds",
                        "/spec/jobTemplate/spec/template/spec/containers/0/resources/requests/cpu");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {allocatable: {cpu: 3}, capacity: {cpu: 4, memory: 1Gi}} | 3
            {capacity: {cpu: 4}}                                     | 4
            """)
    void capacityIsWhatIsAllocatable(String status, String cpu) {
        assertThat(AS_WRITTEN
                        .node(yaml("{metadata: {name: a}, status: " + status + "}"))
                        .value()
                        .capacity())
                .isEqualTo(Map.of("cpu", Quantity.parse(cpu)));
    }

    @Test
    void legacyTaintsHaveNoEffectAndDrawWarnings() {
        Translated<NodeRequest> node = AS_WRITTEN.node(yaml(OLD_NODE));

        assertThat(taints(node.value().taints()))
                .containsExactly("k=new:NoSchedule", "node.alpha.kubernetes.io/notReady:NoExecute");
        assertThat(node.warnings())
                .extracting(Warning::code)
                .containsExactly(Warning.Code.LegacyKey, Warning.Code.LegacyKey);
    }

    @Test
    void migrationTurnsLegacyTaintsIntoTodaysAndLetsTheRealOnesStand() {
        Translated<NodeRequest> node = MIGRATING.node(yaml(OLD_NODE));

        assertThat(taints(node.value().taints()))
                .containsExactly("k=new:NoSchedule", "node.kubernetes.io/not-ready:NoExecute", "db:NoSchedule");
        assertThat(node.value().meta().annotations()).isEmpty();
        assertThat(node.warnings()).isEmpty();
    }

    @Test
    void aTemplatesLegacyTolerationsAreMigratedBehindItsRealOnes() {
        JsonNode deployment = yaml("""
                metadata: {name: web}
                spec:
                  template:
                    metadata:
                      annotations:
                        scheduler.alpha.kubernetes.io/tolerations: '[{"key": "node.alpha.kubernetes.io/unreachable", "operator": "Exists"}]'
                    spec:
                      tolerations: [{key: db}]
                """);

        assertThat(AS_WRITTEN.replicated(deployment).value().template().spec().tolerations())
                .extracting(Toleration::key)
                .containsExactly("db");
        assertThat(MIGRATING.replicated(deployment).value().template().spec().tolerations())
                .extracting(Toleration::key)
                .containsExactly("db", "node.kubernetes.io/unreachable");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[{", "{}", "[{\"key\": \"k\"}]"})
    void aMalformedAnnotationIsRefusedByName(String text) {
        JsonNode node =
                yaml("metadata: {name: a, annotations: {scheduler.alpha.kubernetes.io/taints: '" + text + "'}}");

        assertThat(catchThrowableOfType(ProblemException.class, () -> AS_WRITTEN.node(node))
                        .faults())
                .singleElement()
                .satisfies(fault -> assertThat(fault.detail()).contains("scheduler.alpha.kubernetes.io/taints"));
    }

    @Test
    void aTemplatesNodeNameNarrowsItsAffinity() {
        NodeAffinity affinity =
                AS_WRITTEN.daemonSet(yaml("""
                metadata: {name: agent}
                spec:
                  template:
                    spec:
                      nodeName: a
                      affinity:
                        nodeAffinity:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            nodeSelectorTerms: [{matchExpressions: [{key: gpu, operator: Exists}]}]
                """)).value().template().spec().nodeAffinity();

        assertThat(affinity.allows(Meta.of(Ref.of("a"), Map.of("gpu", ""), Map.of())))
                .isTrue();
        assertThat(affinity.allows(Meta.of(Ref.of("b"), Map.of("gpu", ""), Map.of())))
                .isFalse();
        assertThat(affinity.allows(Meta.of(Ref.of("a")))).isFalse();
    }

    @Test
    void aJobRunsNoMorePodsAtOnceThanItMustComplete() {
        JsonNode job = yaml("{metadata: {name: j}, spec: {parallelism: 5, completions: 2, template: {}}}");

        assertThat(AS_WRITTEN.job(job).value().replicas()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{name: gpu, exactly: {%s}}", "{name: gpu, %s}", "{name: gpu, firstAvailable: [{name: big, %s}]}"
            })
    void aRequestReadsTheSameInEveryApiVersion(String shape) {
        String request = shape.formatted(
                "deviceClassName: example.com, count: 2, tolerations: [{key: ecc, operator: Exists, effect: NoExecute}]");
        Claim claim = AS_WRITTEN
                .claim(yaml("{metadata: {name: c}, spec: {devices: {requests: [" + request + "]}}}"))
                .value();

        assertThat(claim.requests())
                .extracting(Claim.Request::wanted)
                .containsExactly(
                        new DeviceClaim("gpu", "example.com", 2, List.of(Toleration.exists("ecc", Effect.NoExecute))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{name: gpu-0, %s}", "{name: gpu-0, basic: {%s}}"})
    void aDeviceReadsTheSameInEveryApiVersion(String shape) {
        String device = shape.formatted("taints: [{key: ecc, effect: None, timeAdded: '2030-01-01T00:00:00Z'}]");
        Slice slice = AS_WRITTEN
                .slice(yaml("{metadata: {name: s}, spec: {driver: d, nodeName: a, pool: {name: p}, devices: [" + device
                        + "]}}"))
                .value();

        assertThat(slice.devices().get(0).id()).hasToString("d/p/gpu-0");
        assertThat(taints(slice.devices().get(0).taints())).containsExactly("ecc:None");
    }

    private static List<String> taints(List<HoldRequest> requests) {
        return requests.stream().map(request -> request.taint().toString()).toList();
    }

    private static Translated<PodObject> pod(String spec) {
        return AS_WRITTEN.pod(yaml("{metadata: {name: p}, spec: {" + spec + "}}"));
    }

    private static JsonNode yaml(String text) {
        List<JsonNode> objects = new ArrayList<>();
        Documents.read(text.getBytes(UTF_8), object -> objects.add(object.json()));
        return objects.get(0);
    }
}
