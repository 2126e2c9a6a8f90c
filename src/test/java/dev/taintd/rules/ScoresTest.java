package dev.taintd.rules;

import static dev.taintd.rules.Given.bound;
import static dev.taintd.rules.Given.host;
import static dev.taintd.rules.Given.judge;
import static dev.taintd.rules.Given.spec;
import static dev.taintd.rules.Given.with;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taintd.model.Pod;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScoresTest {

    @ParameterizedTest(name = "{0} at {1}% scores {2}")
    @CsvSource(delimiter = '|', textBlock = """
            0:10,30:0        | 10  | 67
            20:2,80:8        | 0   | 20
            20:2,80:8        | 20  | 20
            20:2,80:8        | 50  | 50
            20:2,80:8        | 100 | 80
            0:0,50:10,100:4  | 50  | 100
            0:0,50:10,100:4  | 75  | 70
            """)
    void aShapeIsABrokenLine(String shape, int utilization, int score) {
        assertThat(ScoringCurve.parse(shape).scoreAt(utilization)).isEqualTo(score);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "0:11", "101:1", "50:1,50:2", "60:1,50:2", "0:0,", "a:b", "-1:0"})
    void aBadShapeIsRefused(String shape) {
        assertThatThrownBy(() -> ScoringCurve.parse(shape)).hasMessageContaining("0:0,100:10");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            least allocated truncates its mean      |            | 'cpu': '1', 'memory': '500Mi'                         | 68
            what a pod leaves out counts nominally  |            |                                                       | 91
            an explicit zero stays zero             |            | 'cpu': '0', 'memory': '0'                             | 100
            more than all there is scores nothing   |            | 'cpu': '9', 'memory': '2000Mi'                        | 0
            a gpu counts for a pod that asks for it |            | 'cpu': '0', 'memory': '0', 'example.com/gpu': '4'     | 50
            a shape rounds half up                  | 0:0,100:10 | 'cpu': '1', 'memory': '500Mi'                         | 31
            a zero drops its weight too             | 0:0,100:10 | 'cpu': '2', 'memory': '0'                             | 50
            and nothing left is zero                | 0:0,100:10 | 'cpu': '0', 'memory': '0'                             | 0
            """)
    void resources(String promise, String shape, String requests, int score) {
        Host host = host("n", "'capacity': {'cpu': '4', 'memory': '1350Mi', 'example.com/gpu': '4'}");
        ResourceScoring scoring = new ResourceScoring(
                shape == null ? null : ScoringCurve.parse(shape),
                List.of(
                        new ResourceScoring.Weight("cpu", 1),
                        new ResourceScoring.Weight("memory", 1),
                        new ResourceScoring.Weight("example.com/gpu", 2),
                        new ResourceScoring.Weight("absent", 9)));

        assertThat(scoring.forPod(spec("'requests': {" + requireNonNullElse(requests, "") + "}")
                                .amounts())
                        .applyAsInt(host))
                .as(promise)
                .isEqualTo(score);
    }

    @Test
    void roomAddsToTheScoreByItsWeights() {
        Host host = host("n", "'capacity': {'cpu': '4', 'memory': '4'}");
        ResourceScoring scoring = new ResourceScoring(
                null, List.of(new ResourceScoring.Weight("cpu", 3), new ResourceScoring.Weight("memory", 1)));

        assertThat(Ranking.score(judge("'requests': {'cpu': '1', 'memory': '3'}"), List.of(host), scoring)
                        .get(0)
                        .score())
                .isEqualTo(300 + (3 * 75 + 25) / 4);
    }

    @Test
    void podsThatRequestNothingStillWeighOnANode() {
        Host host = with(
                host("n", "'capacity': {'cpu': '1'}"),
                List.of(bound("a", 0, ""), bound("b", 0, "'requests': {'cpu': '300m'}")));

        assertThat(Given.LEAST_ALLOCATED.forPod(Map.of()).applyAsInt(host)).isEqualTo(50);
    }

    @Test
    void aSumJustPastSixtyThreeBitsIsCapped() {
        Pod half = bound("a", 0, "'requests': {'memory': '4Ei'}");

        assertThat(with(host("n", ""), List.of(half, half))
                        .usage()
                        .total("memory")
                        .capped())
                .isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void theLargestQuantitiesDoNotOverflow() {
        Pod huge = bound("a", 0, "'requests': {'memory': '9223372036854775807'}");
        Host empty = host("n", "'capacity': {'memory': '9223372036854775807'}");
        Host overfull = with(empty, List.of(huge, huge, huge));

        assertThat(Given.LEAST_ALLOCATED
                        .forPod(Map.of("memory", Long.MAX_VALUE / 4))
                        .applyAsInt(empty))
                .isEqualTo(75);
        assertThat(Given.LEAST_ALLOCATED.forPod(Map.of("memory", 1L)).applyAsInt(overfull))
                .isZero();
        assertThat(judge("'requests': {'memory': '1'}").fits(overfull)).isFalse();
        assertThat(overfull.plus(Demand.of(huge), -3).usage()).isEqualTo(Usage.NONE);
    }

    @Test
    void taintsWeighThreeAndAffinityTwoEachRelativeToTheOtherNodes() {
        Judge judge = judge("""
                'nodeAffinity': {'preferredDuringSchedulingIgnoredDuringExecution': [
                    {'weight': 30, 'preference': {'matchExpressions': [{'key': 'x', 'operator': 'Exists'}]}},
                    {'weight': 10, 'preference': {'matchExpressions': [{'key': 'y', 'operator': 'Exists'}]}}]}""");
        List<Host> hosts = List.of(
                host("a", ""),
                host("b", "'labels': {'y': ''}, 'taints': ['p:PreferNoSchedule']"),
                host(
                        "c",
                        "'labels': {'x': '', 'y': ''}, 'taints': ['p:PreferNoSchedule', 'q:PreferNoSchedule', 'r:PreferNoSchedule']"));

        assertThat(Ranking.score(judge, hosts, Given.LEAST_ALLOCATED))
                .extracting(Ranking.Ranked::score)
                .containsExactly(300, 3 * 67 + 2 * 25, 200);
    }
}
