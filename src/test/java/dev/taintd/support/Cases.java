package dev.taintd.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The generated cases in src/test/resources/cases, each with the answer that a real Kubernetes 1.34.3 gave. */
public final class Cases {

    private Cases() {}

    public static List<JsonNode> of(String corpus) {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                Cases.class.getResourceAsStream("/cases/" + corpus + ".jsonl"), StandardCharsets.UTF_8))) {
            List<JsonNode> cases = lines.lines().map(Api.JSON::readTree).toList();
            assertThat(cases).isNotEmpty();
            return cases;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
