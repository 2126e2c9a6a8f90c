package dev.taintd.rules;

import static dev.taintd.rules.Given.taint;
import static dev.taintd.rules.Given.toleration;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.model.Effect;
import dev.taintd.model.Taint;
import dev.taintd.model.Toleration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchingTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            an empty value is no wildcard        | 'key': 'a'                                         | a=1:NoSchedule    | false
            an empty value equals an empty one   | 'key': 'a'                                         | a:NoSchedule      | true
            Exists takes any value               | 'key': 'a', 'operator': 'Exists'                   | a=1:NoExecute     | true
            no key takes any key                 | 'operator': 'Exists'                               | b:NoExecute       | true
            case matters                         | 'key': 'A', 'operator': 'Exists'                   | a:NoSchedule      | false
            an effect must be the same           | 'key': 'a', 'effect': 'NoExecute'                  | a:NoSchedule      | false
            Gt takes a greater taint             | 'key': 'a', 'operator': 'Gt', 'value': '900'       | a=901:NoSchedule  | true
            Gt is strict                         | 'key': 'a', 'operator': 'Gt', 'value': '900'       | a=900:NoSchedule  | false
            Lt takes a lesser taint              | 'key': 'a', 'operator': 'Lt', 'value': '900'       | a=0:NoSchedule    | true
            Lt is strict                         | 'key': 'a', 'operator': 'Lt', 'value': '900'       | a=900:NoSchedule  | false
            a bound may be negative              | 'key': 'a', 'operator': 'Gt', 'value': '-1'        | a=0:NoSchedule    | true
            a leading zero is no number          | 'key': 'a', 'operator': 'Gt', 'value': '900'       | a=0950:NoSchedule | false
            nor is one past 64 bits              | 'key': 'a', 'operator': 'Gt', 'value': '0'         | a=9223372036854775808:NoSchedule | false
            """)
    void covers(String promise, String toleration, String taint, boolean covered) {
        assertThat(Matching.covers(toleration(toleration), taint(taint)))
                .as(promise)
                .isEqualTo(covered);
    }

    @Test
    void onANodeTheFirstMatchDecidesAndOnADeviceTheShortestUnlessOneIsForEver() {
        Toleration forEver = Toleration.exists("a", Effect.NoExecute);
        Toleration other = Toleration.exists("b", Effect.NoExecute);
        List<Toleration> limited = List.of(other, forEver.withSeconds(600L), forEver.withSeconds(60L));
        Taint taint = taint("a:NoExecute");

        assertThat(Matching.first(limited, taint)).isEqualTo(forEver.withSeconds(600L));
        assertThat(Matching.forDevice(limited, taint)).isEqualTo(forEver.withSeconds(60L));
        assertThat(Matching.forDevice(List.of(forEver.withSeconds(60L), forEver), taint))
                .isEqualTo(forEver);
        assertThat(Matching.forDevice(List.of(other), taint)).isNull();
    }
}
