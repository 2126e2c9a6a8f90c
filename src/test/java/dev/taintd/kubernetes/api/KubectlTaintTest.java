package dev.taintd.kubernetes.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.NeedsPrograms;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@NeedsPrograms
class KubectlTaintTest extends DoorScenario {

    @BeforeEach
    void node() {
        registerNode();
    }

    @Test
    void everyFormOfASpecAddsOrRemoves() {
        assertThat(taint("a=1:NoSchedule a:NoExecute b=:PreferNoSchedule c=3:NoSchedule"))
                .endsWith(" tainted");
        assertThat(holds())
                .containsExactly(
                        "a=1:NoSchedule [anonymous]",
                        "a=:NoExecute [anonymous]",
                        "b=:PreferNoSchedule [anonymous]",
                        "c=3:NoSchedule [anonymous]");
        assertThat(taint("a- b:PreferNoSchedule-")).endsWith(" untainted");
        assertThat(taint("d:NoSchedule c=other:NoSchedule-")).endsWith(" modified");
        kubectl.ok(fill("taint nodes -l test=$ID e:NoSchedule"));
        assertThat(api.get(node).ok().at("/spec/taints"))
                .as("the newest first, and no timeAdded")
                .isEqualTo(Api.JSON.readTree(
                        json("[{'key': 'e', 'effect': 'NoSchedule'}, {'key': 'd', 'effect': 'NoSchedule'}]")));

        kubectl.ok(fill("taint nodes --all $ID:PreferNoSchedule"));
        assertThat(holds()).contains(fill("$ID=:PreferNoSchedule [anonymous]"));
        kubectl.ok(fill("taint nodes --all $ID-"));
        taint("d- e-");
        assertThat(api.get(node).ok().path("spec").has("taints")).isFalse();
    }

    @Test
    void anOverwriteKeepsTheHoldsAndTheClock() {
        hold("{'key': 'gpu', 'value': 'old', 'effect': 'NoExecute', 'holder': 'bot', 'ttlSeconds': 900}");
        JsonNode before = api.get(nativeNode).ok().at("/taints/0");

        assertThat(kubectl.refused(fill("taint nodes $ID gpu=new:NoExecute"))).contains("--overwrite is false");
        taint("gpu=new:NoExecute other:NoSchedule --overwrite");

        assertThat(holds()).containsExactly("gpu=new:NoExecute [bot, anonymous]", "other=:NoSchedule [anonymous]");
        JsonNode after = api.get(nativeNode).ok().at("/taints/0");
        assertThat(after.path("timeAdded")).isEqualTo(before.path("timeAdded"));
        assertThat(after.at("/holds/0/expiresAt")).isEqualTo(before.at("/holds/0/expiresAt"));
    }

    @Test
    void aRemovalReleasesOnlyTheCallersHoldAndNamesTheOthers() {
        taint("gpu:NoSchedule");
        hold("{'key': 'gpu', 'effect': 'NoSchedule', 'holder': 'health-bot'}");

        assertThat(kubectl.run(fill("taint nodes $ID gpu-")).err())
                .contains("Warning:", "gpu:NoSchedule", "held by health-bot");
        assertThat(holds()).containsExactly("gpu=:NoSchedule [health-bot]");

        String version = version();
        assertThat(kubectl.run(fill("taint nodes $ID gpu-")).err()).contains("held by health-bot");
        assertThat(api.get(node).ok().at("/metadata/resourceVersion").asString())
                .as("nothing changed")
                .isEqualTo(version);
    }

    @Test
    void theEchoOfALiftedTaintIsAConflictInAPatchOnly() {
        hold("{'key': 'down', 'effect': 'NoExecute', 'holder': 'bot'}");
        JsonNode read = api.get(node).ok().at("/spec/taints");
        api.delete(nativeNode + "/taints?key=down&holder=bot").ok();

        JsonNode refusal = patching("strategic-merge")
                .patch(node, "{\"spec\": {\"taints\": " + read + "}}")
                .expect(409);
        assertThat(refusal.path("reason").asString()).isEqualTo("Conflict");
        assertThat(holds()).isEmpty();

        api.put(node, "{\"spec\": {\"taints\": " + read + "}}").ok();
        assertThat(holds()).containsExactly("down=:NoExecute [anonymous]");
    }

    @Test
    void aWindowThatHasNotStartedIsNeitherShownNorTouched() {
        hold("{'key': 'mine', 'effect': 'NoExecute', 'startsAt': '2999-01-01T00:00:00Z'}");
        hold("{'key': 'theirs', 'effect': 'NoSchedule', 'holder': 'ops', 'startsAt': '2999-01-01T00:00:00Z'}");
        JsonNode windows = api.get(nativeNode).ok().path("taints");
        assertThat(api.get(node).ok().path("spec").has("taints")).isFalse();

        taint("theirs:NoSchedule");
        assertThat(texts(api.get(node).ok().at("/spec/taints"), "/key")).containsExactly("theirs");
        assertThat(kubectl.run(fill("taint nodes $ID theirs-")).err()).isEmpty();
        assertThat(kubectl.refused(fill("taint nodes $ID mine:NoExecute"))).contains("a window that has not started");

        assertThat(api.get(nativeNode).ok().path("taints")).isEqualTo(windows);
    }

    @Test
    void aCordonIsAHoldThatOtherTaintsLeaveAlone() {
        kubectl.ok(fill("cordon $ID"));
        taint("a:NoSchedule");
        assertThat(kubectl.ok(fill("get node $ID -o wide")))
                .contains("Ready,SchedulingDisabled", "TAINTS", "a:NoSchedule");
        hold("{'key': 'node.kubernetes.io/unschedulable', 'effect': 'NoSchedule', 'holder': 'ops'}");

        assertThat(kubectl.run(fill("uncordon $ID")).err()).contains("held by ops");
        assertThat(holds())
                .containsExactly("node.kubernetes.io/unschedulable=:NoSchedule [ops]", "a=:NoSchedule [anonymous]");
    }

    @Test
    void aServerDryRunChangesNothing() {
        assertThat(taint("a:NoSchedule --dry-run=server -o jsonpath={.spec.taints[0].key}"))
                .isEqualTo("a");
        assertThat(holds()).isEmpty();
    }

    private String taint(String specs) {
        return kubectl.ok("taint nodes " + id + " " + specs);
    }
}
