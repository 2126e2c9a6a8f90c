package dev.taintd.fuzz;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays the fuzzers' seeds, among them every input that once made one fail, without Jazzer. */
class SeedsTest {

    private static final Map<String, Consumer<byte[]>> FUZZERS = Map.of(
            "Taint", TaintFuzzer::fuzzerTestOneInput,
            "Quantity", QuantityFuzzer::fuzzerTestOneInput,
            "Selector", SelectorFuzzer::fuzzerTestOneInput,
            "Manifest", ManifestFuzzer::fuzzerTestOneInput);

    static List<Path> seeds() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/fuzz"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSeedKeepsItsFuzzersPromises(Path seed) throws IOException {
        Consumer<byte[]> fuzzer = FUZZERS.get(seed.getParent().getFileName().toString());
        byte[] input = Files.readAllBytes(seed);

        assertThatCode(() -> fuzzer.accept(input)).doesNotThrowAnyException();
    }
}
