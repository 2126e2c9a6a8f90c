package dev.taintd.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.kubernetes.manifest.Readings;
import dev.taintd.problem.ProblemException;

/** Any bytes are read and translated, or refused as the sender's fault with the place of that fault. */
public final class ManifestFuzzer {

    private ManifestFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        for (Runnable reading : Readings.of(input)) {
            try {
                reading.run();
            } catch (ProblemException refusal) {
                assertThat(refusal.type().status()).isIn(400, 413, 422);
                assertThat(refusal.detail()).containsPattern("document \\d+, line \\d+|UTF-16|heap");
            }
        }
    }
}
