package dev.taintd.rules;

import static dev.taintd.rules.Given.NOW;
import static dev.taintd.rules.Given.host;
import static dev.taintd.rules.Given.second;
import static dev.taintd.rules.Given.spec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.model.Allocation;
import dev.taintd.model.Countdown;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Node;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Times;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountdownsTest {

    private static final PodSpec PATIENT =
            spec("'tolerations': [{'operator': 'Exists', 'effect': 'NoExecute', 'tolerationSeconds': 60}]");

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the same taint keeps its start      | a=1:NoExecute                          | a=2:NoExecute                            | 60
            another taint starts anew           | a:NoExecute                            | b:NoExecute                              | 70
            a flap shares one start             | node.kubernetes.io/not-ready:NoExecute | node.kubernetes.io/unreachable:NoExecute | 60
            which no third taint shares         | node.kubernetes.io/not-ready:NoExecute | b:NoExecute                              | 70
            in either direction                 | b:NoExecute                            | node.kubernetes.io/not-ready:NoExecute   | 70
            """)
    void tenSecondsLater(String promise, String first, String then, long deadline) {
        List<Countdown> running = Countdowns.of(PATIENT, node(first), List.of(), List.of(), NOW);

        assertThat(Countdowns.deadline(Countdowns.of(PATIENT, node(then), List.of(), running, second(10))))
                .as(promise)
                .isEqualTo(second(deadline));
    }

    @Test
    void theEarliestOfSeveralDecidesAndTheFirstAmongEquals() {
        PodSpec spec = spec(
                "'tolerations': [{'key': 'a', 'operator': 'Exists', 'effect': 'NoExecute', 'tolerationSeconds': 9}]");
        Node node = host("n", "'taints': ['a:NoExecute', 'b:NoExecute', 'c:NoExecute', 'd:NoSchedule']")
                .node();

        List<Countdown> countdowns = Countdowns.of(spec, node, List.of(), List.of(), NOW);

        assertThat(countdowns).extracting(Countdown::evictAt).containsExactly(second(9), NOW, NOW);
        assertThat(Countdowns.soonest(countdowns).taint().key()).isEqualTo("b");
    }

    @Test
    void aDeadlineBeyondTheYear9999IsNever() {
        long lastSecond = Times.LAST.getEpochSecond() - NOW.getEpochSecond();

        assertThat(Times.plusSeconds(NOW, lastSecond)).isEqualTo("9999-12-31T23:59:59Z");
        assertThat(Times.plusSeconds(NOW, lastSecond + 1)).isNull();
    }

    @Test
    void aDeviceCountsByItsOwnClaimAndItsOwnClock() {
        PodSpec spec = spec("""
                'deviceClaims': [{'name': 'x', 'driver': 'd', 'tolerations': [{'operator': 'Exists', 'tolerationSeconds': 30}]},
                                 {'name': 'y', 'driver': 'd', 'tolerations': [{'operator': 'Exists'}]}]""");
        Node node = host("n", "'devices': [{'name': 'g', 'driver': 'd', 'taints': ['a:NoExecute', 'b:None']}]")
                .node();
        DeviceId device = node.devices().get(0).id();
        List<Countdown> onTheNode = Countdowns.of(PATIENT, node("a:NoExecute"), List.of(), List.of(), NOW);

        assertThat(Countdowns.of(spec, node, List.of(new Allocation("x", device)), onTheNode, second(10)))
                .extracting(Countdown::evictAt)
                .containsExactly(second(40));
        assertThat(Countdowns.of(spec, node, List.of(new Allocation("y", device)), List.of(), NOW))
                .isEmpty();
    }

    private static Node node(String taint) {
        return host("n", "'taints': ['" + taint + "']").node();
    }
}
