package dev.taintd.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.access.Role;
import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import dev.taintd.web.Problem;
import dev.taintd.web.input.Input;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockHttpServletRequest;
import tools.jackson.databind.JsonNode;

class BatchesTest extends Scenario {

    @Test
    void itsListsAreCarriedOutInOrderAndEachItemStandsAlone() {
        register("old", "'capacity': {'cpu': '1'}");
        submit("running", on("old"), "'requests': {'cpu': '1'}");

        JsonNode result = send("", """
                {'pods': [{'namespace': 'team', 'name': 'next', 'requests': {'cpu': '1'}, 'nodeName': 'old', 'ifSchedulable': true},
                          {'namespace': 'team', 'name': 'next'}, {'name': 'homeless'}, {'namespace': 'team', 'name': 'nul', 'annotations': {'a': '\\u0000'}}, 7,
                          {'namespace': 'team', 'name': 'full', 'requests': {'cpu': '1'}, 'nodeName': 'old', 'ifSchedulable': true}],
                 'finishes': [{'namespace': 'team', 'name': 'running', 'uid': 'another'}, {'namespace': 'team', 'name': 'running', 'uid': ''},
                              {'namespace': 'team', 'name': 'running', 'exitCode': 3}],
                 'heartbeats': [{'node': 'new', 'diskPressure': true}, {'node': 'ghost'}],
                 'nodes': [{'name': 'new', 'heartbeatTimeoutSeconds': 60}, {'name': 'old'}]}""");

        assertThat(Stream.of("nodes", "heartbeats", "finishes", "pods")
                        .map(list -> String.join(" ", texts(result.path(list), "/status"))))
                .containsExactly("201 409", "204 404", "412 422 200", "201 409 422 422 422 409");
        assertThat(result.at("/pods/0/version")).isEqualTo(pod("next").path("version"));
        assertThat(result.at("/pods/2/problem/errors/0/pointer").asString()).isEqualTo("/namespace");
        assertThat(result.at("/pods/5/problem/verdict/schedulable").asBoolean(true))
                .isFalse();
        assertThat(taints("new")).containsExactly("disk-pressure:NoSchedule");
        assertThat(pod("running").path("exitCode").asInt()).isEqualTo(3);
    }

    @Test
    void aDryRunGivesTheSameAnswerOverManyTurnsAndChangesNothing() {
        String batch =
                "{'nodes': [{'name': 'a', 'capacity': {'pods': '40'}}], 'heartbeats': [{'node': 'a'}], 'pods': [%s]}"
                        .formatted(IntStream.range(0, 3 * PODS_PER_TURN)
                                .mapToObj(n -> "{'namespace': 'team', 'name': 'p" + n + "'}")
                                .collect(Collectors.joining(",")));
        String before = head();

        JsonNode dry = send("?dryRun=true", batch);
        assertThat(head()).isEqualTo(before);
        JsonNode real = send("", batch);

        assertThat(texts(dry.path("pods"), "/nodeName")).isEqualTo(texts(real.path("pods"), "/nodeName"));
        assertThat(dry.findValuesAsString("status")).isEqualTo(real.findValuesAsString("status"));
        assertThat(podsIn("Bound")).hasSize(40);
    }

    @Test
    void heartbeatsThatChangeNothingKeepTheirNodesAliveWithoutAnEvent() {
        register("a", "'heartbeatTimeoutSeconds': 60");
        send("", "{'heartbeats': [{'node': 'a'}]}");
        String before = head();

        at(50);
        assertThat(send("", "{'heartbeats': [{'node': 'a'}, {'node': 'a'}]}").findValuesAsString("status"))
                .containsExactly("204", "204");
        at(100);

        assertThat(head()).isEqualTo(before);
    }

    @Test
    void aPodThatCannotBeReadFailsOnlyItsOwnItem() {
        submit("spoilt");
        sql("update pod set spec = '{\"tolerations\": 7}' where name = 'spoilt'");

        JsonNode result = send(
                "",
                "{'pods': [{'namespace': 'team', 'name': 'a'}, {'namespace': 'team', 'name': 'spoilt'}, {'namespace': 'team', 'name': 'b'}]}");

        assertThat(texts(result.path("pods"), "/status")).containsExactly("201", "500", "201");
    }

    @Test
    void eachItemNeedsTheRightsOfItsSingleCall() {
        register("a");
        submit("theirs");
        Call platform = Call.by(new Caller("ci", Set.of(Role.PLATFORM), Set.of("ci"), Set.of(), null));
        Batch batch = Input.read(Api.JSON.readTree(json("""
                {'nodes': [{'name': 'b'}], 'heartbeats': [{'node': 'a'}], 'finishes': [{'namespace': 'team', 'name': 'theirs'}],
                 'pods': [{'namespace': 'team', 'name': 'p'}, {'namespace': 'ci', 'name': 'p'}]}""")), Batch::read);

        BatchResult result = bean(BatchService.class)
                .carryOut(platform, batch, refusal -> Problem.brief(refusal, new MockHttpServletRequest()));

        assertThat(Stream.of(result.nodes(), result.heartbeats(), result.finishes(), result.pods())
                        .flatMap(List::stream)
                        .map(BatchResult.Entry::status))
                .containsExactly(403, 403, 403, 403, 201);
    }

    @Test
    void aBatchThatIsTooLongOrMisspeltChangesNothing() {
        String many = String.join(",", Collections.nCopies(Batch.MAX_ITEMS, "{'node': 'a'}"));

        assertThat(faults(api.post("/v1/batches", json("{'nodes': [{'name': 'a'}], 'heartbeats': [" + many + "]}"))))
                .containsExactly("");
        assertThat(faults(api.post("/v1/batches", json("{'nodes': [{'name': 'a'}], 'pod': []}"))))
                .containsExactly("/pod");
        assertThat(list("/v1/nodes")).isEmpty();
    }

    private JsonNode send(String query, String batch) {
        return api.post("/v1/batches" + query, json(batch)).ok();
    }
}
