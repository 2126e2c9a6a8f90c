package dev.taintd.pod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrefixTolerationsTest extends Scenario {

    private static final String FAMILY = "{'key': 'gpu.example/', 'operator': 'Prefix'}";

    @Test
    void itSetsTheGraceForEveryKeyOfItsFamilyAndNoOther() {
        register("a");
        submit(
                "p",
                on("a"),
                tolerating(
                        "{'key': 'gpu.example/', 'operator': 'Prefix', 'effect': 'NoExecute', 'tolerationSeconds': 40}",
                        tolerate("gpu.example/xid")));

        assertThat(taint("a", "gpu.example/xid")
                        .at("/impact/evictions/0/evictAfterSeconds")
                        .asInt())
                .isEqualTo(40);
        assertThat(texts(pod("p").path("warnings"), "/code")).containsExactly("ShadowedToleration");
        taint("a", "gpu.examples/xid");
        assertThat(evictAt("p")).isEqualTo(START);
    }

    @Test
    void itServesPlacementAndClaims() {
        register(
                "a",
                "'taints': ['gpu.example/new:NoSchedule'], 'devices': [{'name': 'gpu', 'driver': 'x.io', 'taints': ['gpu.example/ecc:NoExecute']}]");

        assertThat(submit(
                                "p",
                                tolerating(FAMILY),
                                "'deviceClaims': [{'name': 'c', 'driver': 'x.io', " + tolerating(FAMILY) + "}]")
                        .path("phase")
                        .asString())
                .isEqualTo("Bound");
        assertThat(evictAt("p")).isNull();
        assertThat(api.post(
                                "/v1/evaluations",
                                json("{'pod': {"
                                        + tolerating(
                                                FAMILY.replace("gpu", "GPU").replace("/", "")) + "}}"))
                        .ok()
                        .findValuesAsString("code"))
                .contains("NearMiss");
    }

    @Test
    void itTakesThePlaceOfDefaultsThatItCovers() {
        api.post(
                        "/v1/namespaces",
                        named("team", "'defaultTolerations': [" + tolerate("node.kubernetes.io/unschedulable") + "]"))
                .ok();

        assertThat(submit("p", tolerating("{'key': 'node.kubernetes.io/', 'operator': 'Prefix'}"))
                        .path("tolerations"))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "Prefix, gpu, Prefix, gpu-1, 201",
        "Prefix, gpu, Exists, gpu-1, 201",
        "Prefix, gpu-1, Prefix, gpu, 422",
        "Exists, gpu, Prefix, gpu, 422",
        "Exists, '', Prefix, gpu, 201",
        "Prefix, gpu, Exists, '', 422"
    })
    void aNamespaceAllowsOnlyWhatItsListCoversWhole(
            String allowed, String allowedKey, String asked, String askedKey, int status) {
        api.post(
                        "/v1/namespaces",
                        named(
                                "team",
                                "'allowedTolerations': [{'key': 'node.', 'operator': 'Prefix'}, {'key': '%s', 'operator': '%s'}]"
                                        .formatted(allowedKey, allowed)))
                .ok();

        api.post(PODS, named("p", tolerating("{'key': '%s', 'operator': '%s'}".formatted(askedKey, asked))))
                .expect(status);
    }

    @Test
    void itNeedsAKeyAndTakesNoValue() {
        assertThat(faults(api.post(
                        PODS,
                        named(
                                "p",
                                tolerating(
                                        "{'operator': 'Prefix'}",
                                        "{'key': 'a', 'operator': 'Prefix', 'value': 'b'}",
                                        "{'key': 'gpu/*', 'operator': 'Prefix'}")))))
                .containsExactly("/tolerations/0/key", "/tolerations/1/value", "/tolerations/2/key");
    }
}
