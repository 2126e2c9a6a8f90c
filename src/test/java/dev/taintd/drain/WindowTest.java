package dev.taintd.drain;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            in winter                                      | 0 22 * * SAT | 2031-03-18T00:00:00Z | 2031-03-22T21:00:00Z
            in summer                                      | 0 22 * * SAT | 2031-03-31T00:00:00Z | 2031-04-05T20:00:00Z
            a time that is skipped comes an hour later     | 30 2 * * *   | 2031-03-29T12:00:00Z | 2031-03-30T01:30:00Z
            also when asked just after the change          | 30 2 * * *   | 2031-03-30T01:10:00Z | 2031-03-30T01:30:00Z
            a time that is repeated comes at the first     | 30 2 * * *   | 2031-10-25T12:00:00Z | 2031-10-26T00:30:00Z
            and not again                                  | 30 2 * * *   | 2031-10-26T00:30:00Z | 2031-10-27T01:30:00Z
            either of two day fields will do: the weekday  | 0 1 15 * MON | 2031-01-01T12:00:00Z | 2031-01-06T00:00:00Z
            either of two day fields will do: the day      | 0 1 15 * MON | 2031-01-13T12:00:00Z | 2031-01-15T00:00:00Z
            Sunday is 0                                    | 0 1 * * 0    | 2031-01-01T12:00:00Z | 2031-01-05T00:00:00Z
            """)
    void itOpensByTheWallClock(String what, String cron, Instant after, Instant opens) {
        assertThat(new Window(cron, "Europe/Berlin", 60).nextOpening(after)).isEqualTo(opens);
    }

    @Test
    void itLastsItsSecondsOverAChangeOfTheClocks() {
        Window window = new Window("0 1 * * *", "Europe/Berlin", 7200);
        Instant opens = Instant.parse("2031-03-30T00:00:00Z");

        assertThat(window.openSince(opens.minusSeconds(1))).isNull();
        assertThat(window.openSince(opens)).isEqualTo(opens);
        assertThat(window.openSince(opens.plusSeconds(7199))).isEqualTo(opens);
        assertThat(window.openSince(opens.plusSeconds(7200))).isNull();
    }
}
