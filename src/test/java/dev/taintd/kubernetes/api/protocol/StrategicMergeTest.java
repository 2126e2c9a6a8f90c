package dev.taintd.kubernetes.api.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taintd.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class StrategicMergeTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            null removes a field          | {'a': 1, 'b': 2}                         | {'a': null}                                                 | {'b': 2}
            taints are replaced whole     | {'taints': [{'key': 'a'}]}               | {'taints': [{'key': 'b'}]}                                  | {'taints': [{'key': 'b'}]}
            entries merge by their key    | {'env': [{'name': 'a'}, {'name': 'b'}]}  | {'env': [{'name': 'b', 'value': 'x'}]}                      | {'env': [{'name': 'a'}, {'name': 'b', 'value': 'x'}]}
            a new entry goes first        | {'env': [{'name': 'a'}]}                 | {'env': [{'name': 'b'}]}                                    | {'env': [{'name': 'b'}, {'name': 'a'}]}
            an entry can be deleted       | {'env': [{'name': 'a'}, {'name': 'b'}]}  | {'env': [{'name': 'a', '$patch': 'delete'}]}                | {'env': [{'name': 'b'}]}
            a list can be replaced        | {'env': [{'name': 'a'}]}                 | {'env': [{'name': 'b'}, {'$patch': 'replace'}]}             | {'env': [{'name': 'b'}]}
            an object can be replaced     | {'a': {'b': 1}}                          | {'a': {'$patch': 'replace', 'c': 2}}                        | {'a': {'c': 2}}
            an order needs no change      | {'env': [{'name': 'a'}, {'name': 'b'}]}  | {'$setElementOrder/env': [{'name': 'b'}, {'name': 'a'}]}    | {'env': [{'name': 'b'}, {'name': 'a'}]}
            only retained keys stay       | {'a': 1, 'b': 2}                         | {'$retainKeys': ['b', 'c'], 'c': 3}                         | {'b': 2, 'c': 3}
            plain values unite and go     | {'finalizers': ['a', 'b']}               | {'$deleteFromPrimitiveList/finalizers': ['a'], 'finalizers': ['c']} | {'finalizers': ['c', 'b']}
            a repeated key loses no entry | {'ports': [{'containerPort': 53}, {'containerPort': 53, 'protocol': 'UDP'}]} | {'ports': []}           | {'ports': [{'containerPort': 53}, {'containerPort': 53, 'protocol': 'UDP'}]}
            """)
    void merges(String rule, String target, String patch, String expected) {
        assertThat(StrategicMerge.apply(json(target), json(patch))).as(rule).isEqualTo(json(expected));
    }

    @Test
    void anEntryWithoutItsKeyIsRefused() {
        assertThatThrownBy(() -> StrategicMerge.apply(json("{}"), json("{'env': [{'value': 'x'}]}")))
                .hasMessageContaining("lacks its merge key, name");
    }

    private static JsonNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }
}
