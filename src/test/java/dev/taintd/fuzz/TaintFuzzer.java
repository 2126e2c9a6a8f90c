package dev.taintd.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.json.Json;
import dev.taintd.model.Taint;
import dev.taintd.web.input.TaintInput;

/** A taint string is refused with a message, or means a taint that prints and reads back as itself. */
public final class TaintFuzzer {

    private TaintFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        for (TaintInput reader : TaintInput.values()) {
            Refusable.parse(new String(input, UTF_8), reader::parse).ifPresent(taint -> {
                assertThat(reader.parse(taint.toString())).isEqualTo(taint);
                assertThat(Json.MAPPER.readValue(Json.write(taint), Taint.class))
                        .isEqualTo(taint);
            });
        }
    }
}
