package dev.taintd.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RefusalWordingTest extends Scenario {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"name\": NaN}",
                "{\"name\": -Infinity}",
                "{\"name\": +1}",
                "{\"name\": 01}",
                "{\"name\": .5}",
                "{\"name\": \"a\"} // note",
                "{\"name\": \"a\"} {}",
                "{\"name\": \"a\"]",
                "{\"name\": \"a",
                "{\"name\"",
                "{\"name\": [1,",
                "{'name': 1}",
                "{name: 1}",
                "{\"name\": \"a\tb\"}",
                "{\"name\": \"\\q\"}",
                "{\"a\": 1, \"a\": 2}",
                "{\"a\": 1,}",
                "{\"a\": tru}",
                "{\"a\": -}",
                "{\"a\": 0x1}",
                "}",
                "\u001e{}",
                "{\u00a0}",
                "[{\"op\": \"nope\"}]",
                "[{\"op\": \"add\", \"path\": \"x\"}]",
                "[7]",
                "[{\"op\": \"remove\", \"path\": \"/a/b\"}]"
            })
    void noRefusalSpeaksOfTheParser(String body) {
        register("n");
        Api patching = api.withHeader("Content-Type", "application/json-patch+json");

        assertThat(List.of(
                        api.post("/v1/nodes", body),
                        api.post("/v1/manifests", body),
                        patching.patch("/v1/nodes/n", body),
                        patching.patch("/api/v1/nodes/n", body)))
                .allSatisfy(reply -> {
                    assertThat(reply.status()).as("%s", reply).isIn(400, 422);
                    assertThat(reply.text())
                            .doesNotContain(
                                    "`",
                                    "Feature",
                                    "jackson",
                                    "Json",
                                    "Source",
                                    "VALUE_",
                                    "_NAME",
                                    "java.",
                                    "Exception");
                });
    }

    @Test
    void aKubernetesObjectOnANativeRouteIsSentToTheManifests() {
        String node = "{'apiVersion': 'v1', 'kind': 'Node', 'metadata': {'name': 'a'}}";
        String yaml = "apiVersion: v1\nkind: Node\n";

        assertThat(List.of(
                        api.post("/v1/nodes", json(node)),
                        api.post("/v1/evaluations", json("{'pod': " + node + "}")),
                        api.post("/v1/nodes", yaml),
                        api.withHeader("Content-Type", "application/yaml").post("/v1/nodes", yaml)))
                .allSatisfy(reply ->
                        assertThat(reply.json().path("detail").asString()).contains("/v1/manifests"));
    }

    @Test
    void anAllowListSaysWhenTaintdAddedTheToleration() {
        api.post("/v1/namespaces", named("team", "'allowedTolerations': [" + tolerate("mine") + "]"))
                .ok();

        assertThat(texts(
                        api.post(PODS, named("p", tolerating(tolerate("other"))))
                                .expect(422)
                                .path("errors"),
                        "/detail"))
                .map(detail -> detail.contains("taintd itself added"))
                .containsExactly(false, true, true);
    }

    @Test
    void aTimeMayHaveASpaceForItsT() {
        register("n");

        assertThat(time(taint("n", "patch", "'startsAt': '2031-03-01 14:00:00+01'")
                        .at("/taints/0/startsAt")))
                .isEqualTo(second(3600));
    }

    @Test
    void aNumberOrFlagInQuotesIsSaidToBeInQuotes() {
        JsonNode errors = api.post(
                        PODS, named("p", "'priority': '5'", "'ready': 'true'", "'stopTimeoutSeconds': 'soon'"))
                .expect(422)
                .path("errors");

        assertThat(errors)
                .filteredOn(error -> error.path("detail").asString().endsWith("leave out the quotes"))
                .extracting(error -> error.path("pointer").asString())
                .containsExactlyInAnyOrder("/priority", "/ready");
    }
}
