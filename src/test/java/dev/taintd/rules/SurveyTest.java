package dev.taintd.rules;

import static dev.taintd.rules.Given.bound;
import static dev.taintd.rules.Given.host;
import static dev.taintd.rules.Given.judge;
import static dev.taintd.rules.Given.second;
import static dev.taintd.rules.Given.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.model.Toleration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurveyTest {

    @Test
    void aNodeWithoutACapacityTakesAnyRequestAndAFullOneTakesARequestOfNothing() {
        Host full = with(host("n", "'capacity': {'cpu': '1'}"), List.of(bound("p", 0, "'requests': {'cpu': '2'}")));

        assertThat(judge("'requests': {'cpu': '1000'}").fits(host("n", ""))).isTrue();
        assertThat(judge("'requests': {'cpu': '0'}").fits(full)).isTrue();
    }

    @Test
    void givenRoomAPodNeedsOnlyTolerationsAndLabels() {
        Judge judge = judge("'nodeSelector': {'a': ''}, 'requests': {'cpu': '9'}");

        assertThat(judge.wouldFitGivenRoom(host("n", "'labels': {'a': ''}, 'capacity': {'cpu': '1'}")))
                .isTrue();
        assertThat(judge.wouldFitGivenRoom(host("n", "'labels': {'a': ''}, 'taints': ['t:NoSchedule']")))
                .isFalse();
        assertThat(judge.wouldFitGivenRoom(host("n", ""))).isFalse();
    }

    @Test
    void aSummaryThatNamesEveryCauseClaimsNoMore() {
        List<Host> hosts = IntStream.range(0, 20)
                .mapToObj(n -> host("n" + n, "'taints': ['k" + n + ":NoSchedule']"))
                .toList();

        assertThat(new Survey(judge(""), hosts).summary()).endsWith("k19:NoSchedule.");
    }

    @Test
    void nodesWhereItMayStayComeFirstThenThoseThatEvictThenTheNearestMiss() {
        Judge judge = judge(
                "'tolerations': [{'key': 'm', 'operator': 'Exists', 'effect': 'NoExecute', 'tolerationSeconds': 30}]");
        Survey survey = new Survey(
                judge,
                List.of(
                        host("a-far", "'taints': ['x:NoSchedule', 'y:NoSchedule']"),
                        host("b-near", "'taints': ['y:NoSchedule']"),
                        host("c-near", "'taints': ['y:NoSchedule']"),
                        host("d-evicts", "'taints': ['m:NoExecute']"),
                        host("e-reluctant", "'taints': ['p:PreferNoSchedule']"),
                        host("f-clean", ""),
                        host("g-clean", "")));

        assertThat(survey.verdicts(Given.LEAST_ALLOCATED, 6))
                .extracting(Verdict::name)
                .containsExactly("f-clean", "g-clean", "e-reluctant", "d-evicts", "b-near", "c-near");
        assertThat(survey.summary())
                .isEqualTo(
                        "4/7 nodes are available: 3 node(s) had untolerated taint y:NoSchedule, 1 node(s) had untolerated taint x:NoSchedule.");
    }

    @Test
    void aVerdictGivesEveryReasonAndTheTolerationsToPaste() {
        Judge judge = judge("""
                'nodeSelector': {'zone': 'a', 'disk': 'ssd', 'os': 'linux'}, 'requests': {'cpu': '1500m', 'memory': '1Gi'},
                'tolerations': [{'key': 'other'}, {'key': 'ok'}],
                'nodeAffinity': {'requiredDuringSchedulingIgnoredDuringExecution': {'nodeSelectorTerms': [{}]}}""");
        Host host = with(
                host(
                        "n",
                        "'labels': {'zone': 'b', 'os': 'linux'}, 'capacity': {'cpu': '2', 'pods': '1'}, 'taints': ['ok:NoSchedule', 'pool=gpu:NoSchedule', 'down:NoExecute']"),
                List.of(bound("p", 0, "'requests': {'cpu': '1'}")));

        Verdict verdict = Verdict.of(judge, host, 0);

        assertThat(verdict.objections().split("; ", -1))
                .containsExactly(
                        "the pod does not tolerate pool=gpu:NoSchedule",
                        "the pod does not tolerate down:NoExecute",
                        "the pod selects disk=ssd, and the node has no such label",
                        "the pod selects zone=a, and the node has zone=b",
                        "the node matches no term of the pod's required node affinity",
                        "the node allows 1 pod and has 1",
                        "the pod needs 1500m cpu, and 1 of 2 is free",
                        "the pod needs 1Gi memory, and 0 of 0 is free");
        assertThat(verdict.taints())
                .extracting(Verdict.JudgedTaint::toleratedBy)
                .containsExactly(1, null, null);
        assertThat(verdict.missingTolerations())
                .map(Toleration::toString)
                .containsExactly("pool=gpu:NoSchedule", "down=*:NoExecute");
        assertThat(new Survey(judge, List.of(host)).summary())
                .contains("1 Too many pods", "1 Insufficient cpu", "node selector", "node affinity");
    }

    @Test
    void aCrowdedSummaryKeepsTheTaintsOfTheNodesThatThePodSelects() {
        List<Host> hosts = new ArrayList<>();
        IntStream.range(0, 60).forEach(n -> hosts.add(host("n" + n, "'taints': ['k" + n / 2 + ":NoSchedule']")));
        hosts.add(host("mine", "'labels': {'pool': 'mine'}, 'taints': ['boot:NoSchedule']"));

        assertThat(new Survey(judge("'nodeSelector': {'pool': 'mine'}"), hosts).summary())
                .startsWith(
                        "0/61 nodes are available: 1 node(s) had untolerated taint boot:NoSchedule, 60 node(s) didn't match")
                .endsWith("and 12 more causes.");
    }

    @Test
    void aSummaryOfNothingSaysSo() {
        assertThat(new Survey(judge(""), List.of()).summary()).endsWith("no nodes available to schedule pods.");
        assertThat(new Survey(judge(""), List.of(host("n", ""))).summary()).isEqualTo("1/1 nodes are available.");
    }

    @ParameterizedTest(name = "a run of {0} s: {1}")
    @CsvSource({"99, true", "100, false", "9223372036854775807, false"})
    void aWindowBlocksOnlyRunsThatReachIntoIt(long seconds, boolean fits) {
        Host host = host("n", "'taints': [{'key': 'm', 'effect': 'NoExecute', 'startsAt': '" + second(100) + "'}]");

        Verdict verdict = Verdict.of(judge("'expectedRunSeconds': " + seconds), host, 0);

        assertThat(verdict.schedulable()).isEqualTo(fits);
        assertThat(verdict.objections().contains("starts at")).isEqualTo(!fits);
        assertThat(verdict.evictAfterSeconds()).isEqualTo(100);
    }
}
