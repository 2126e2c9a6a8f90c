package dev.taintd.kubernetes.manifest;

import static dev.taintd.kubernetes.manifest.Yaml.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** These need a process of their own, for its heap of 512 MiB. */
@Tag("slow")
class LargeManifestsIT {

    @AutoClose
    private static final RunningJar JAR = RunningJar.on(TestDatabase.create()).start();

    @Test
    void aFiftyMebibyteListOfNodesLoads() {
        String images = ("    - names:\n      - registry.example/app@sha256:" + "0".repeat(150)
                        + "\n      sizeBytes: 1\n")
                .repeat(49);
        String dump = IntStream.range(0, 5000)
                .mapToObj(n -> "- kind: Node\n  metadata:\n    name: big-" + n + "\n  status:\n    images:\n" + images)
                .collect(Collectors.joining("", "items:\n", "kind: List\n"));

        assertThat(dump.length()).isGreaterThan(50 << 20);
        assertThat(apply("?dryRun=true", dump).ok().get("applied")).hasSize(5000);
    }

    @Test
    void moreObjectsThanTheHeapCanKeepAreRefusedAndTheServiceGoesOn() {
        String labels =
                IntStream.range(0, 2000).mapToObj(n -> "\"k" + n + "\":\"\"").collect(Collectors.joining(","));
        String flood = IntStream.range(0, 1500)
                .mapToObj(n ->
                        "{\"kind\":\"Node\",\"metadata\":{\"name\":\"flood-" + n + "\",\"labels\":{" + labels + "}}}")
                .collect(Collectors.joining());

        assertThat(apply("", flood).expect(413).get("detail").asString()).contains("heap");
        apply("?dryRun=true", node("after", 1, "")).ok();
    }

    private static Api.Reply apply(String query, String body) {
        return JAR.api().post("/v1/manifests" + query, body);
    }
}
