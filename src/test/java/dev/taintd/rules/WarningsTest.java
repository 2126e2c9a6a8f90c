package dev.taintd.rules;

import static dev.taintd.rules.Given.spec;
import static dev.taintd.rules.Given.taint;
import static dev.taintd.rules.Given.toleration;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.taintd.model.Taint;
import dev.taintd.model.Warning;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WarningsTest {

    private static final String BRIEF = "'operator': 'Exists', 'effect': 'NoExecute', 'tolerationSeconds': 5";

    static Stream<Arguments> lists() {
        return Stream.of(
                arguments(
                        "a wildcard hides a longer grace",
                        "{" + BRIEF + "}, {'key': 'a', 'operator': 'Exists'}",
                        "ShadowedToleration"),
                arguments(
                        "for ever hides a limit",
                        "{'key': 'a', 'operator': 'Exists'}, {'key': 'a', " + BRIEF + "}",
                        "ShadowedToleration"),
                arguments(
                        "a range hides a value in it",
                        "{'key': 'a', 'operator': 'Gt', 'value': '3'}, {'key': 'a', 'value': '4', 'effect': 'NoExecute', 'tolerationSeconds': 5}",
                        "ShadowedToleration"),
                arguments(
                        "a range hides no value outside it",
                        "{'key': 'a', 'operator': 'Gt', 'value': '3'}, {'key': 'a', 'value': '3', 'effect': 'NoExecute', 'tolerationSeconds': 5}",
                        ""),
                arguments("the same grace hides nothing", "{" + BRIEF + "}, {'key': 'a', " + BRIEF + "}", ""),
                arguments("the narrow one first is fine", "{'key': 'a', 'operator': 'Exists'}, {" + BRIEF + "}", ""),
                arguments("NoSchedule has no grace", "{" + BRIEF + "}, {'key': 'a', 'effect': 'NoSchedule'}", ""),
                arguments("no key and no effect", "{'operator': 'Exists'}", "ToleratesEverything"),
                arguments("an alpha key", "{'key': 'node.alpha.kubernetes.io/notReady'}", "LegacyKey"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("lists")
    void aboutAList(String promise, String tolerations, String codes) {
        List<Warning> warnings =
                Warnings.about(spec("'tolerations': [" + tolerations + "]").tolerations());

        assertThat(warnings.stream().map(warning -> warning.code().name()).collect(Collectors.joining()))
                .as(promise)
                .isEqualTo(codes);
    }

    @ParameterizedTest(name = "{0} against {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'key': 'a', 'value': '1'                        | a=2:NoSchedule | only by the value
            'key': 'a', 'effect': 'NoExecute'               | a:NoSchedule   | only by the effect
            'key': 'A'                                      | a:NoSchedule   | letter case
            'key': 'a', 'value': '1', 'effect': 'NoExecute' | a=2:NoSchedule |
            'key': 'b'                                      | a:NoSchedule   |
            'key': 'node-role.kubernetes.io/master'         | node-role.kubernetes.io/control-plane:NoSchedule | does not cover
            'key': 'b'                                      | node.alpha.kubernetes.io/unreachable:NoExecute   | is now node.kubernetes.io/unreachable
            """)
    void nearMisses(String toleration, String taint, String detail) {
        List<Warning> warnings = Warnings.nearMisses(List.of(toleration(toleration)), List.of(taint(taint)));

        assertThat(warnings)
                .hasSize(detail == null ? 0 : 1)
                .allSatisfy(warning -> assertThat(warning.detail()).contains(detail));
    }

    @Test
    void nearMissesAreFewHoweverManyTaintsMiss() {
        List<Taint> taints = IntStream.range(0, 100)
                .mapToObj(n -> taint("a=" + n + ":NoSchedule"))
                .toList();

        assertThat(Warnings.nearMisses(List.of(toleration("'key': 'a'")), taints))
                .hasSize(20);
    }
}
