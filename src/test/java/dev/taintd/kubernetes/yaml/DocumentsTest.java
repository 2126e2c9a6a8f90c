package dev.taintd.kubernetes.yaml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DocumentsTest {

    private static final String A = "kind: Node\nmetadata:\n  name: a\n";
    private static final String B = "kind: Node\nmetadata:\n  name: bé😀\n";
    private static final String JSON_A = "{\"kind\": \"Node\", \"metadata\": {\"name\": \"a\"}}";
    private static final String JSON_B = "{\n\t\"kind\": \"Node\",\n\t\"metadata\": {\"name\": \"bé😀\"}\n}";
    private static final String BOTH = A + "---\n" + B;
    private static final String MARK = "\uFEFF";

    static Stream<Arguments> spellings() {
        return Stream.of(
                spelling("two documents", BOTH),
                spelling("a byte order mark", MARK + BOTH),
                spelling("marked files that were joined", MARK + A + "---\n" + MARK + B),
                spelling("a marked file that starts with a marker", A + MARK + "---\n" + B),
                arguments("UTF-16 from PowerShell", (MARK + BOTH.replace("\n", "\r\n")).getBytes(UTF_16LE)),
                arguments("big-endian UTF-16", (MARK + BOTH).getBytes(UTF_16BE)),
                arguments("UTF-32", (MARK + BOTH).getBytes(Charset.forName("UTF-32BE"))),
                arguments("JSON in UTF-16", (MARK + JSON_A + JSON_B).getBytes(UTF_16LE)),
                spelling("CRLF", BOTH.replace("\n", "\r\n")),
                spelling("CR", BOTH.replace("\n", "\r")),
                spelling("no final line break", BOTH.strip()),
                spelling("empty documents", "---\n---\n# Source: a\n---\n" + A + "--- # b\nnull\n---\n" + B + "---"),
                spelling("a directive and end markers", "%YAML 1.1\n---\n" + A + "...\n%YAML 1.1\n---\n" + B + "...\n"),
                spelling("an indented document", A.indent(4) + "---\n" + B),
                spelling(
                        "flow style",
                        "--- {kind: Node, metadata: {name: a}}\n--- {\"kind\": Node, metadata: {name: bé😀}}"),
                spelling("concatenated JSON", JSON_A + "\n" + JSON_B),
                spelling("JSON between markers", "# nodes\n" + JSON_A + "\n---\n" + JSON_B),
                spelling("JSON and then YAML", JSON_A + "\n---\n" + B),
                spelling("a JSON array", "[" + JSON_A + "," + JSON_B + "]"),
                spelling("a List", "items:\n- " + JSON_A + "\n-\n" + B.indent(2) + "kind: List\n"),
                spelling(
                        "a List in a List",
                        "kind: List\nitems:\n- kind: List\n  items: [" + JSON_A + "]\n-\n" + B.indent(2)),
                spelling("empty Lists", "kind: List\nitems: []\n---\nkind: PodList\nitems:\n---\n" + BOTH),
                spelling(
                        "a typed list that says its kind last",
                        "items:\n- metadata: {name: a}\n- metadata: {name: bé😀}\nkind: NodeList"),
                spelling(
                        "typed lists one after another",
                        "{\"items\": [], \"kind\": \"PodList\"} {\"items\": [{\"metadata\": {\"name\": \"a\"}}], \"kind\": \"NodeList\"}"
                                + JSON_B),
                spelling(
                        "an anchor in an earlier item",
                        "kind: List\nitems:\n- &a " + JSON_A + "\n- <<: *a\n  metadata: {name: bé😀}"),
                spelling(
                        "items that are an alias",
                        "all: &all\n- " + JSON_A + "\n-\n" + B.indent(2) + "kind: List\nitems: *all"),
                spelling("a key repeated word for word", "kind: Node\n" + BOTH));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void spellings(String spelling, byte[] body) {
        assertThat(read(body))
                .extracting(object -> object.type().kind() + " "
                        + object.json().at("/metadata/name").stringValue())
                .containsExactly("Node a", "Node bé😀");
    }

    @ParameterizedTest(name = "{0} is {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            yes        | true
            Off        | false
            y          | true
            'yes'      | "yes"
            !!str true | "true"
            !!int "7"  | 7
            ~          | null
            010        | 8
            0x1F       | 31
            -0b11      | -3
            089        | 89
            1_000      | 1000
            1.50       | 1.50
            1e3        | 1E+3
            12e4567    | "12e4567"
            1:30       | "1:30"
            2030-01-31 | "2030-01-31"
            1.2.3      | "1.2.3"
            500m       | "500m"
            <<         | "<<"
            """)
    void scalarsHaveTheTypesThatKubernetesGivesThem(String written, String json) {
        assertThat(only("value: " + written).json().get("value")).hasToString(json);
    }

    @Test
    void ownKeysWinOverMergedOnesAndEarlierMergesOverLater() {
        SourceObject object = only("""
                one: &one {a: 1, b: 1}
                two: &two {b: 2, c: 2}
                merged:
                  a: 0
                  <<: [*one, *two]
                """);

        assertThat(object.json().get("merged")).hasToString("{\"a\":0,\"b\":1,\"c\":2}");
    }

    @Test
    void itemsOfAKindThatIsNoListAreNotObjects() {
        assertThat(only("items: [1, {size: 2}]\nkind: Basket").type().kind()).isEqualTo("Basket");
    }

    @Test
    void aFaultNamesItsDocumentAndTheLineOfItsField() {
        SourceObject second = read((A + "---\n# note\n---\nkind: Node\nspec:\n  taints:\n  - key: k\n    value: no\n")
                        .getBytes(UTF_8))
                .get(1);

        assertThat(second.locate(new Violation("/spec/taints/0/value", "wrong"), "Node b")
                        .detail())
                .isEqualTo("document 2, line 11 (Node b): wrong (unquoted, no is read as false; \"no\" is a string)");
        assertThat(second.locate(new Violation("/spec/taints/0/effect", "is required"), "Node b")
                        .detail())
                .isEqualTo("document 2, line 10 (Node b): is required");
    }

    static Stream<Arguments> refusals() {
        String laughs = IntStream.range(1, 40)
                .mapToObj(n -> "a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(n, n - 1))
                .collect(Collectors.joining("", "a0: &a0 [x, x]\n", ""));
        String longAliases = "a: &a " + "x".repeat(1 << 20) + "\nb: [" + "*a,".repeat(70) + "]";
        String deepAliases = "a: &a " + nested(60, "1") + "\nb: " + nested(60, "*a");
        return Stream.of(
                refusal(A + "---\nkind: Node\n  name: b\n", 400, "document 2, line 6: not valid YAML"),
                refusal(A + "---\na:\n\tb: 1\n", 400, "document 2, line 6: not valid YAML"),
                refusal(JSON_A + "\n" + JSON_A + "\n{\"kind\" 1}", 400, "line 3: not valid JSON"),
                refusal("{\n\"kind\": \"Node\",\n", 400, "not valid"),
                refusal(A + B, 400, "line 5: duplicate key \"metadata\"; documents need a line of ---"),
                refusal("{\"a\": 1, \"a\": 2}", 400, "duplicate key \"a\""),
                refusal("items: []\nitems: []", 400, "duplicate key \"items\""),
                refusal("name: {{ .Values.name }}", 400, "not yet rendered"),
                refusal("a: &a [*a]", 400, "no complete anchor"),
                refusal("a: &a 1\n---\nb: *a", 400, "document 2, line 3: the alias \"*a\""),
                refusal("<<: 1", 400, "takes a mapping"),
                refusal("a: 1\nb: \0", 400, "line 2: the text holds a NUL"),
                refusal("a: 1\nb: \u0007", 400, "line 2: YAML does not allow the character U+0007"),
                refusal("a: \"\\0\"", 422, "NUL"),
                refusal("{\"a\\u0000\": 1}", 422, "NUL"),
                refusal("{\"a\": \"\\ud800\"}", 422, "surrogate"),
                refusal("{\"a\": 1e99999999999}", 400, "number"),
                refusal("No resources found", 422, "expected a Kubernetes object"),
                refusal("kind: List\nitems: 3", 422, "needs a list named items"),
                refusal("[".repeat(100_000), 422, "deeper than 100"),
                refusal("a: " + nested(100, "1"), 422, "deeper than 100"),
                refusal(deepAliases, 422, "deeper than 100"),
                refusal(laughs, 413, "aliases written out"),
                refusal(longAliases, 413, "aliases swell the body past 64 MiB"),
                refusal("{\"a\": [" + "0,".repeat(Limits.VALUES_PER_OBJECT) + "0]}", 413, "at most 250000 values"),
                refusal("a: " + "x ".repeat(Limits.CHARACTERS_PER_VALUE), 422, "one value may have at most"),
                arguments("line 2: the text is not UTF-8", "a: 1\nb: é".getBytes(ISO_8859_1), 400),
                arguments("UTF-16 needs a byte order mark", A.getBytes(UTF_16LE), 400));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void refusals(String message, byte[] body, int status) {
        ProblemException problem = catchThrowableOfType(ProblemException.class, () -> read(body));

        assertThat(problem).hasMessageContaining(message);
        assertThat(problem.type().status()).isEqualTo(status);
    }

    @Test
    void nestingUpToTheLimitIsRead() {
        assertThat(only("a: " + nested(99, "1")).json().get("a")).hasToString(nested(99, "1"));
    }

    @Test
    void aListMayHoldMoreValuesThanOneObject() {
        String item = "- {kind: Node, values: [" + "0,".repeat(1000) + "]}\n";

        assertThat(read(("items:\n" + item.repeat(260) + "kind: List").getBytes(UTF_8)))
                .hasSize(260);
    }

    private static Arguments spelling(String name, String body) {
        return arguments(name, body.getBytes(UTF_8));
    }

    private static Arguments refusal(String body, int status, String message) {
        return arguments(message, body.getBytes(UTF_8), status);
    }

    private static String nested(int depth, String innermost) {
        return "[".repeat(depth) + innermost + "]".repeat(depth);
    }

    private static SourceObject only(String body) {
        List<SourceObject> objects = read(body.getBytes(UTF_8));
        assertThat(objects).hasSize(1);
        return objects.get(0);
    }

    private static List<SourceObject> read(byte[] body) {
        List<SourceObject> objects = new ArrayList<>();
        Documents.read(body, objects::add);
        return objects;
    }
}
