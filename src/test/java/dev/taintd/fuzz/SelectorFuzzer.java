package dev.taintd.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.json.Json;
import dev.taintd.model.Selector;
import java.util.Map;

/** A selector is refused with a message, or tests something, can be stored, and means the same when repeated. */
public final class SelectorFuzzer {

    private static final Map<String, String> LABELS = Map.of("pool", "gpu", "cores", "64", "spot", "");

    private SelectorFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        Refusable.parse(text, Selector::parse).ifPresent(selector -> {
            assertThat(selector.requirements()).isNotEmpty();
            assertThat(Json.isStorable(text)).isTrue();
            assertThat(Json.MAPPER.readValue(Json.write(selector), Selector.class))
                    .isEqualTo(selector);
            Refusable.parse(text + "," + text, Selector::parse)
                    .ifPresent(twice -> assertThat(twice.matches(LABELS)).isEqualTo(selector.matches(LABELS)));
        });
    }
}
