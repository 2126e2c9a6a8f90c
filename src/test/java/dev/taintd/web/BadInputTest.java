package dev.taintd.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends Scenario {

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POST   | /v1/nodes                          | {'name':                                         | 400 | line 1
            POST   | /v1/nodes                          |                                                  | 400 | empty
            POST   | /v1/nodes                          | {'name': 'a', 'name': 'b'}                       | 400 | Duplicate
            POST   | /v1/nodes                          | {'name': 'a'} {}                                 | 400 | more follows
            POST   | /v1/nodes                          | []                                               | 422 | object
            POST   | /v1/nodes                          | {'name': 'n'}                                    | 409 | already
            POST   | /v1/nodes                          | {'name': 'a', 'lables': {}}                      | 422 | labels
            POST   | /v1/nodes                          | {'name': 'a', 'labels': {'x': true}}             | 422 | quotes
            POST   | /v1/nodes                          | {'name': 'a', 'annotations': {'x': '\\u0000'}}   | 422 | NUL
            POST   | /v1/nodes                          | {'name': 'a', 'annotations': {'x': '\\ud800'}}   | 422 | surrogate
            POST   | /v1/nodes                          | {'name': 'a', 'capacity': {'cpu': 1e999999999}}  | 422 | quantity
            POST   | /v1/nodes                          | {'name': 'a', 'taints': ['k=v']}                 | 422 | key=value:Effect
            POST   | /v1/nodes                          | {'name': 'a', 'taints': [null]}                  | 422 | /taints/0
            POST   | /v1/nodes?dryrun=true              | {'name': 'a'}                                    | 400 | dryRun
            POST   | /v1/nodes?dryRun=yes               | {'name': 'a'}                                    | 400 | neither
            POST   | /v1/nodes?dryRun=true&dryRun=false | {'name': 'a'}                                    | 400 | once
            PATCH  | /v1/eviction-policy                | {'maxPerSecnd': null}                            | 422 | maxPerSecond
            POST   | /v1/evaluations                    | {'pod': {'deviceClaims': [{'name': 'c', 'driver': 'd', 'tolerations': [{'key': 'k', 'effect': 'None'}]}]}} | 422 | None
            PUT    | /v1/nodes/n                        | {'name': 'other'}                                | 422 | URL
            PATCH  | /v1/nodes/n                        | {'bootid': 'x'}                                  | 422 | bootId
            POST   | /v1/nodes/n/taints                 | {'key': 'a', 'effect': 'noexecute'}              | 422 | NoExecute
            POST   | /v1/nodes/n/taints                 | {'key': 'a', 'effect': 'NoExecute', 'holder': 'taintd'}      | 422 | reserved
            POST   | /v1/nodes/n/taints                 | {'key': 'a', 'effect': 'NoExecute', 'ttlSeconds': -1}        | 422 | /ttlSeconds
            POST   | /v1/nodes/n/taints                 | {'key': 'a', 'effect': 'NoExecute', 'startsAt': 'tomorrow'}  | 422 | RFC 3339
            POST   | /v1/nodes/n/taints?maxEvictions=x  | 'a:NoExecute'                                    | 400 | maxEvictions
            POST   | /v1/nodes/absent/taints            | 'a:NoExecute'                                    | 404 | absent
            DELETE | /v1/nodes/n/taints                 |                                                  | 400 | key
            DELETE | /v1/nodes/n/taints?key=a&holder=   |                                                  | 400 | empty
            DELETE | /v1/nodes/n/taints?key=a&holder    |                                                  | 400 | empty
            POST   | /v1/taint-changes                  | {'add': ['a:NoExecute']}                         | 422 | exactly one
            POST   | /v1/taint-changes                  | {'nodeNames': [], 'add': ['a:NoExecute']}        | 422 | empty
            POST   | /v1/taint-changes                  | {'labelSelector': 'a=b', 'add': ['a:NoExecute']} | 422 | no node
            POST   | /v1/evaluations                    | {'nodes': []}                                    | 422 | empty
            POST   | /v1/namespaces/Team/pods           | {'name': 'p'}                                    | 422 | namespace
            POST   | /v1/namespaces/team/pods/p/finish  | {'dryRun': true}                                 | 422 | dryRun
            GET    | /v1/pods?nodeName=%00              |                                                  | 400 | NUL
            GET    | /v1/pods?nodeName=%ff              |                                                  | 400 | UTF-8
            GET    | /v1/pods?phase=Running             |                                                  | 400 | Bound
            GET    | /v1/pods?phase=Bound,              |                                                  | 400 | empty
            GET    | /v1/pods?limit=5001                |                                                  | 400 | 5000
            GET    | /v1/pods?page=e30                  |                                                  | 400 | page
            GET    | /v1/nodes?page=%3F                 |                                                  | 400 | page
            GET    | /v1/nodes?labelSelector=a+b        |                                                  | 400 | selector
            GET    | /v1/events?after=yesterday         |                                                  | 400 | cursor
            GET    | /v1/nothing                        |                                                  | 404 | route
            DELETE | /v1/nodes                          |                                                  | 405 | DELETE
            """)
    void itIsRefusedWithItsCauseAndChangesNothing(String method, String path, String body, int status, String cause) {
        register("n");
        String before = head();

        Api.Reply reply = api.call(method, path, body == null ? null : json(body));

        assertThat(reply.expect(status).path("detail").asString()).contains(cause);
        assertThat(reply.header("Content-Type")).isEqualTo("application/problem+json");
        assertThat(reply.json().path("type").asString()).startsWith("urn:taintd:problem:");
        assertThat(head()).isEqualTo(before);
    }

    @Test
    void everyFaultIsReportedAtOnce() {
        assertThat(
                        faults(
                                api.post(
                                        "/v1/nodes",
                                        json(
                                                "{'name': 'Bad', 'labels': {'a/b/c': 'x'}, 'taints': [{'key': 'a b', 'effect': 'Never'}, 7]}"))))
                .containsExactlyInAnyOrder(
                        "/name", "/labels/a~1b~1c", "/taints/0/key", "/taints/0/effect", "/taints/1");
    }

    @Test
    void jsonPastTheParsersLimitsIsNotCalledMalformed() {
        for (String body : List.of("[".repeat(100_000), "9".repeat(5000), "[" + "0,".repeat(3_000_000) + "0]")) {
            assertThat(api.post("/v1/evaluations", body)
                            .expect(422)
                            .path("detail")
                            .asString())
                    .contains("is past a limit", "exceeds the maximum")
                    .doesNotContain("StreamReadConstraints");
        }
    }

    @Test
    void inputPastALimitIsRefused() {
        api.post("/v1/nodes", named("n", "'annotations': {'a': '" + "x".repeat(1 << 20) + "'}"))
                .expect(413);
        api.post("/v1/nodes", "[".repeat(101) + "]".repeat(101)).expect(422);

        register(
                "n",
                IntStream.range(0, 256)
                        .mapToObj(n -> "'k" + n + ":NoSchedule'")
                        .collect(Collectors.joining(",", "'taints': [", "]")));
        api.post("/v1/nodes/n/taints", json("'more:NoSchedule'")).expect(422);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'op': 'remove', 'path': '/taints/7'}]",
                "[{'op': 'add', 'path': '/taints/99999999999', 'value': 1}]",
                "[{'op': 'jump', 'path': ''}]",
                "[{'op': 'test', 'path': '/name', 'value': 'm'}]",
                "[{'op': 'add', 'path': 'x'}]",
                "[{'op': 'move', 'path': '/a', 'from': 7}]",
                "[7]",
                "{}",
                "[{'op': 'remove', 'path': ''}]",
                "[{'op': 'replace', 'path': '/name/x', 'value': 1}]"
            })
    void aJsonPatchThatCannotApplyIsRefused(String patch) {
        register("n");

        api.withHeader("Content-Type", "application/json-patch+json")
                .patch("/v1/nodes/n", json(patch))
                .expect(422);
    }

    @Test
    void aBodyIsReadAsCurlAndPowerShellSendIt() {
        api.withHeader("Content-Type", "application/x-www-form-urlencoded")
                .post("/v1/nodes?dryRun=false", named("a", "'annotations': {'x': 'a&b=%'}"))
                .expect(201);
        api.post("/v1/nodes", named("b").getBytes(StandardCharsets.UTF_16)).expect(201);
        api.post("/v1/nodes", "\uFEFF" + named("c")).expect(201);
        api.withHeader("Content-Type", "application/xml")
                .post("/v1/nodes", named("d"))
                .expect(415);
    }
}
