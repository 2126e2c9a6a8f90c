package dev.taintd.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.model.Quantity;
import java.util.List;

/** A quantity is refused with a message, or can be counted, summed, printed and read back. */
public final class QuantityFuzzer {

    private QuantityFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Refusable.parse(new String(input, UTF_8), Quantity::parse).ifPresent(quantity -> {
            Quantity twice = quantity.plus(quantity);
            assertThat(twice).isGreaterThanOrEqualTo(quantity);
            assertThat(Quantity.parse(twice.toString())).isEqualTo(twice).hasSameHashCodeAs(twice);
            for (String resource : List.of(Quantity.CPU, Quantity.MEMORY)) {
                long amount = quantity.amountOf(resource);
                assertThat(Quantity.parse(Quantity.format(resource, amount)).amountOf(resource))
                        .isNotNegative()
                        .isEqualTo(amount);
            }
        });
    }
}
