package dev.taintd.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotationTest {

    @ParameterizedTest(name = "{0} of {1} is {2}")
    @CsvSource({
        "0.5, cpu, 500",
        "1001m, cpu, 1001",
        "1e0, cpu, 1000",
        "100u, cpu, 1",
        "1n, memory, 1",
        ".5Ki, memory, 512",
        "1.5Gi, memory, 1610612736",
        "1G, memory, 1000000000",
        "1E, memory, 1000000000000000000",
        "1E3, memory, 1000",
        "+2k, memory, 2000",
        "1e-999, memory, 1",
        "9223372036854775807, memory, 9223372036854775807"
    })
    void aQuantityIsRoundedUpToTheSchedulersUnit(String text, String resource, long amount) {
        assertThat(Quantity.parse(text).amountOf(resource)).isEqualTo(amount);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-1",
                "1K",
                "1gi",
                "1 Gi",
                "1e",
                "Gi",
                "1.2.3",
                "8Ei",
                "9223372036854775808",
                "1e999999999",
                "1\n",
                "١"
            })
    void whatIsNoQuantityIsRefused(String text) {
        assertThatThrownBy(() -> Quantity.parse(text)).hasMessageContaining("quantity");
    }

    @Test
    void quantitiesAreEqualByValueAndKeepTheirSpelling() {
        assertThat(Quantity.parse("1000m"))
                .isEqualTo(Quantity.parse("1"))
                .hasSameHashCodeAs(Quantity.parse("1"))
                .hasToString("1000m");
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            zone=a            | true
            zone==a, size > 9 | true
            zone!=a           | false
            absent!=a         | true
            zone in (b, a)    | true
            zone notin (a)    | false
            zone,!absent      | true
            !zone             | false
            size<10           | false
            empty=            | true
            """)
    void aSelectorReadsAsKubectlsDoes(String selector, boolean matches) {
        assertThat(Selector.parse(selector).matches(Map.of("zone", "a", "size", "10", "empty", "")))
                .isEqualTo(matches);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", " ", ",", "a,", "=a", "a=b=c", "a b", "!a=b", "a in b", "a in (b", "a>b", "a=b c", "ä=b"})
    void whatIsNoSelectorIsRefused(String text) {
        assertThatThrownBy(() -> Selector.parse(text)).isInstanceOf(IllegalArgumentException.class);
    }
}
