package dev.taintd.kubernetes.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.NeedsPrograms;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What Kubernetes' controllers and client libraries count on. */
class ClientHabitsTest extends DoorScenario {

    private static final String STAMPED =
            "'spec': {'taints': [{'key': 'k', 'effect': 'NoExecute', 'timeAdded': '2026-01-01T00:00:00Z'}]}";

    @Test
    void aControllersTimeAddedIsTakenWithTheCurrentVersion() {
        registerNode();
        String version = api.get(node).ok().at("/metadata/resourceVersion").asString();

        patching("strategic-merge").patch(node, json("{" + STAMPED + "}")).expect(409);
        patching("strategic-merge")
                .patch(node, json("{'metadata': {'resourceVersion': '" + version + "'}, " + STAMPED + "}"))
                .ok();

        assertThat(holds()).containsExactly("k=:NoExecute [anonymous]");
    }

    @Test
    void aJsonPatchMayTestAndReplaceAnAbsentField() {
        registerNode();
        String patch = json(
                "[{'op': 'test', 'path': '/spec/taints', 'value': null}, {'op': 'replace', 'path': '/spec/taints', 'value': [{'key': 'k', 'effect': 'NoSchedule'}]}]");

        patching("json").patch(node, patch).ok();
        patching("json").patch(node, patch).expect(422);

        assertThat(holds()).containsExactly("k=:NoSchedule [anonymous]");
    }

    @Test
    void whatTypedClientsNeedIsFilledOrRequired() {
        JsonNode created = api.post(
                        "/api/v1/nodes",
                        json("{'metadata': {'name': '$ID'}, 'status': {'nodeInfo': {'osImage': 'x'}}}"))
                .ok();

        assertThat(created.at("/status/nodeInfo")).hasSize(10);
        assertThat(api.post(pods, json("{'metadata': {'name': 'p'}, 'spec': {'containers': [{'image': 'i'}]}}"))
                        .expect(422)
                        .toString())
                .contains("spec.containers[0].name");
    }

    @Test
    void aWatchOfMetadataIsAnsweredInKind() {
        registerNode();
        Api metadata = api.withHeader("Accept", "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1");

        try (Stream<String> lines = metadata.lines("/api/v1/nodes?watch=true")) {
            JsonNode object = Api.JSON.readTree(lines.findFirst().orElseThrow()).path("object");

            assertThat(object.propertyNames()).containsExactly("kind", "apiVersion", "metadata");
            assertThat(object.path("kind").asString()).isEqualTo("PartialObjectMetadata");
        }
    }

    @Test
    @NeedsPrograms
    void budgetsAndTaintedDevicesShowInKubectl() {
        api.post(
                        "/v1/nodes",
                        json(
                                "{'name': '$ID', 'devices': [{'name': 'gpu-0', 'driver': 'd', 'taints': ['ecc:NoSchedule']}]}"))
                .ok();
        submit("{'name': 'a', 'nodeName': '$ID'}");
        submit("{'name': 'b', 'nodeName': '$ID'}");

        kubectl.ok(
                "apply -f -",
                "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1, selector: {}}}");

        assertThat(kubectl.ok("get pdb")).containsPattern("web +1 +N/A +1 ");
        assertThat(kubectl.ok("describe node " + id)).contains("gpu-0 [ecc:NoSchedule]");
    }

    @Test
    @NeedsPrograms
    void taintingANodeThatABotHasClosedTakesAHold() {
        registerNode();
        hold("{'key': 'fault', 'effect': 'NoSchedule', 'holder': 'bot'}");

        kubectl.ok("taint node " + id + " fault:NoSchedule --overwrite");
        api.delete(nativeNode + "/taints?key=fault&holder=bot").ok();

        assertThat(holds()).containsExactly("fault=:NoSchedule [anonymous]");
    }
}
