package dev.taintd.drain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.taintd.json.Json;
import dev.taintd.model.Times;
import dev.taintd.problem.ProblemException;
import dev.taintd.web.input.Input;
import java.time.Instant;
import java.util.Map;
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @hourly                   | 2031-01-01T13:00:00Z
            @daily                    | 2031-01-02T00:00:00Z
            @Midnight                 | 2031-01-02T00:00:00Z
            @weekly                   | 2031-01-05T00:00:00Z
            @monthly                  | 2031-02-01T00:00:00Z
            @yearly                   | 2032-01-01T00:00:00Z
            @annually                 | 2032-01-01T00:00:00Z
            0 0 * * */2               | 2031-01-02T00:00:00Z
            0 0 * * 1/3               | 2031-01-02T00:00:00Z
            0 0 * * 7-7               | 2031-01-05T00:00:00Z
            0 0 * * 7-2               | 2031-01-05T00:00:00Z
            0 0 5 * SAT-SUN           | 2031-01-04T00:00:00Z
            0 0 */2 * MON             | 2031-01-13T00:00:00Z
            0 0 1-31/2 * MON          | 2031-01-03T00:00:00Z
            0 0 20,L-28 * ?           | 2031-01-03T00:00:00Z
            0 0 31W 8 *               | 2031-08-29T00:00:00Z
            5-9/2147483647 13 * * *   | 2031-01-01T13:05:00Z
            0 0 30 2 MON              | 2031-02-03T00:00:00Z
            0 0 * 2 SAT#5             | 2048-02-29T00:00:00Z
            """)
    void aCronMeansWhatItMeansInCrontab(String cron, Instant opens) {
        assertThat(read(cron, "UTC").nextOpening(Instant.parse("2031-01-01T12:00:00Z")))
                .isEqualTo(opens);
    }

    @Test
    void theRarestDayIsFoundAcrossACenturyWithoutALeapYear() {
        assertThat(read("0 0 * 2 MON#5", "UTC").nextOpening(Instant.parse("2072-03-01T00:00:00Z")))
                .isEqualTo("2112-02-29T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 L-40 * *           | the number after L- must be 1 to 30
            0 0 L-30 2 *           | never opens
            0 0 31W 4,6 *          | never opens
            0 0 */20 * MON#2       | never opens
            0 0 * * FRI#6          | the number after # must be 1 to 5
            0 0 * * Saturday       | write SAT for
            0 0 1 September *      | write SEP for
            0 0 * * 8              | the weekday must be 0 to 7 or SUN to SAT
            0 22-2 * * *           | write 22-23,0-2
            */0 * * * *            | a step must be 1 to
            */99999999999999999999 * * * * | a step must be 1 to
            0 1,,2 * * *           | the hour must be *, a value, a range
            0 0 22 * * SAT         | leave out seconds
            CRON_TZ=UTC 0 0 * * *  | give the zone in timeZone
            @reboot                | write only hourly, daily
            """)
    void aCronIsRefusedWithAdviceAndNeverOpensIfItWasStored(String cron, String advice) {
        assertThat(refusal(cron, "UTC")).contains(advice);

        Window stored = new Window(cron, "UTC", 86_400);
        assertThat(stored.nextOpening(Instant.EPOCH)).isEqualTo(Times.LAST);
        assertThat(stored.openSince(Instant.EPOCH)).isNull();
    }

    @ParameterizedTest
    @CsvSource({"utc, UTC", "europe/berlin, Europe/Berlin", "AMERICA/NEW_YORK, America/New_York"})
    void aZoneIsReadInAnyLetterCase(String written, String zone) {
        assertThat(read("@daily", written).timeZone()).isEqualTo(zone);
    }

    @ParameterizedTest
    @CsvSource({
        "EST, America/New_York",
        "pdt, America/Los_Angeles",
        "Sao Paulo, America/Sao_Paulo",
        "Europe/Pariss, Europe/Paris",
        "UTC+2, name a place"
    })
    void anUnknownZoneIsRefusedWithAdvice(String written, String advice) {
        assertThat(refusal("@daily", written)).contains(advice);
    }

    private static Window read(String cron, String zone) {
        return Input.read(
                Json.MAPPER.valueToTree(Map.of("cron", cron, "timeZone", zone, "durationSeconds", 60)), Window::read);
    }

    private static String refusal(String cron, String zone) {
        return catchThrowableOfType(ProblemException.class, () -> read(cron, zone))
                .getMessage();
    }
}
