package dev.taintd.web.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import generated.client.ApiClient;
import generated.client.ApiException;
import generated.client.api.EvaluationApi;
import generated.client.api.EventsApi;
import generated.client.api.NodesApi;
import generated.client.api.PodsApi;
import generated.client.api.TaintsApi;
import generated.client.model.AffectedPod;
import generated.client.model.CloudEvent;
import generated.client.model.Effect;
import generated.client.model.Evaluation;
import generated.client.model.EvaluationRequest;
import generated.client.model.Impact;
import generated.client.model.NewNode;
import generated.client.model.NewPod;
import generated.client.model.Phase;
import generated.client.model.Pod;
import generated.client.model.TaintChange;
import generated.client.model.TaintOrString;
import generated.client.model.TaintRequest;
import generated.client.model.Toleration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The main job, through a client that openapi-generator made from docs/openapi.json. */
class GeneratedClientIT {

    private final ApiClient client = new ApiClient();

    @Test
    void aTaintEvictsARecordedPod() throws ApiException {
        try (RunningJar jar = RunningJar.on(TestDatabase.create()).start()) {
            client.updateBaseUri(jar.api().baseUrl());

            registerNode();
            assertThat(recordPod().getPhase()).isEqualTo(Phase.BOUND);
            assertThatExceptionOfType(ApiException.class)
                    .isThrownBy(() -> taintGpuNodes(0))
                    .matches(refusal -> refusal.getCode() == 409);
            assertThat(taintGpuNodes(1).getEvictions())
                    .extracting(AffectedPod::getName)
                    .containsExactly("train-7");

            assertThat(awaitEvictions())
                    .extracting(event -> event.getData().getPod().getName())
                    .containsExactly("train-7");
            Pod evicted = new PodsApi(client).readPod("ml", "train-7", null);
            assertThat(evicted.getPhase()).isEqualTo(Phase.EVICTED);
            assertThat(evicted.getDisruption().getTaint().getKey()).isEqualTo("gpu-error");
            assertThat(evaluatePlainPod().getSummary()).startsWith("0/1").contains("gpu-error");
        }
    }

    private void registerNode() throws ApiException {
        NewNode node = new NewNode().name("gpu-1").labels(Map.of("pool", "gpu"));
        new NodesApi(client).registerNode(node, null, null, null, null, null, null);
    }

    private Pod recordPod() throws ApiException {
        Toleration oneSecond = new Toleration()
                .key("gpu-error")
                .operator(Toleration.OperatorEnum.EXISTS)
                .effect(Effect.NO_EXECUTE)
                .tolerationSeconds(1L);
        NewPod pod = new NewPod().name("train-7").nodeName("gpu-1").addTolerationsItem(oneSecond);
        return new PodsApi(client).createPod("ml", pod, null, null);
    }

    private Impact taintGpuNodes(long maxEvictions) throws ApiException {
        TaintChange change = new TaintChange()
                .labelSelector("pool=gpu")
                .addAddItem(
                        new TaintOrString(new TaintRequest().key("gpu-error").effect(Effect.NO_EXECUTE)))
                .maxEvictions(maxEvictions);
        return new TaintsApi(client).changeTaints(change, null, null, null, null, null, null);
    }

    private List<CloudEvent> awaitEvictions() throws ApiException {
        return new EventsApi(client)
                .readEvents(
                        null,
                        Set.of("dev.taintd.pod.evicted"),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        60,
                        null,
                        null,
                        null)
                .getItems();
    }

    private Evaluation evaluatePlainPod() throws ApiException {
        return new EvaluationApi(client).evaluatePod(new EvaluationRequest());
    }
}
