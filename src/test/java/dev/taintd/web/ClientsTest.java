package dev.taintd.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a platform that calls from a generated client relies on. */
class ClientsTest extends Scenario {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /v1/nodes                              | 'bootId': 'one'
            /v1/namespaces/team/pods               | 'requests': {'cpu': '1'}
            /v1/namespaces/team/jobs               | 'suspend': true
            /v1/namespaces/team/disruption-budgets | 'minAvailable': '10%'
            /v1/node-taint-rules                   | 'taint': 'a:NoSchedule'
            /v1/priority-classes                   | 'value': 1
            /v1/drains                             | 'nodeNames': ['known']
            """)
    void aCreationWithAUidCanBeRepeatedAlsoAfterAChange(String path, String fields) {
        register("known");
        String uid = "'uid': 'mine'";
        assertThat(api.post(path, named("x", uid, fields))
                        .expect(201)
                        .path("uid")
                        .asString())
                .isEqualTo("mine");
        JsonNode patched =
                api.patch(path + "/x", json("{'labels': {'later': 'yes'}}")).ok();

        assertThat(api.post(path, named("x", fields, uid)).expect(200).path("version"))
                .isEqualTo(patched.path("version"));
        api.post(path, named("x", uid, fields, "'labels': {'other': 'wish'}")).expect(409);
        api.post(path, named("y", uid, fields)).expect(409);
    }

    @Test
    void anAnswerThatIsSentBackUnderAnotherNameGetsAUidOfItsOwn() {
        ObjectNode first = (ObjectNode)
                api.post("/v1/runtime-classes", named("a", "'uid': 'mine'")).ok();

        assertThat(api.post("/v1/runtime-classes", first.put("name", "b"))
                        .expect(201)
                        .path("uid")
                        .asString())
                .isNotEqualTo("mine");
    }

    @Test
    void aNodeKeepsItsUidThroughARestartAndAReboot() {
        register("a", "'uid': 'mine'", "'bootId': 'one'");

        try (ConfigurableApplicationContext replica = start()) {
            Api other = apiOf(replica);
            assertThat(other.post("/v1/nodes", named("a", "'uid': 'mine'", "'bootId': 'two'"))
                            .expect(200)
                            .path("bootId")
                            .asString())
                    .isEqualTo("two");
            assertThat(other.post("/v1/nodes", named("a", "'uid': 'mine'", "'bootId': 'one'"))
                            .expect(200)
                            .path("bootId")
                            .asString())
                    .isEqualTo("two");
        }
    }

    @Test
    void aNodeShowsWhatIsAllocatedAndWhetherItIsIdle() {
        register("a");
        register("b");
        api.post("/v1/namespaces/team/daemon-sets", named("logs")).ok();
        submit("p", on("a"), "'requests': {'cpu': '1500m', 'memory': '2Gi'}");
        settle();

        assertThat(node("a").path("allocated").toString()).isEqualTo(json("{'cpu':'1500m','memory':'2Gi','pods':'2'}"));
        assertThat(list("/v1/nodes?idle=true"))
                .map(node -> node.path("name").asString())
                .containsExactly("b");
        assertThat(list("/v1/nodes?idle=false"))
                .map(node -> node.path("name").asString())
                .containsExactly("a");
        api.put("/v1/nodes/a", node("a")).ok();
    }

    @Test
    void aFailedPodIsReplacedOnlyOnFailureAndAfterItsBackOff() {
        register("a");
        api.post("/v1/namespaces/team/jobs", named("j", "'restartPolicy': 'OnFailure'"))
                .ok();
        settle();
        crash();
        at(1);
        crash();
        at(2.9);
        assertThat(podsIn("Bound")).isEmpty();
        at(3);

        api.patch("/v1/namespaces/team/jobs/j", json("{'restartPolicy': 'Never'}"))
                .ok();
        settle();
        crash();
        at(100);

        JsonNode job = api.get("/v1/namespaces/team/jobs/j").ok();
        assertThat(List.of(job.path("succeeded").asInt(), job.path("failed").asInt()))
                .containsExactly(0, 3);
        assertThat(podsIn("Bound")).isEmpty();
    }

    @Test
    void aTypeMayStandForAFamily() {
        register("a");
        submit("p");

        assertThat(list("/v1/events?type=dev.taintd.pod.*"))
                .map(event -> event.path("type").asString())
                .containsExactly("dev.taintd.pod.bound");
        api.get("/v1/events?type=dev.taintd.pods.*").expect(400);
    }

    @ParameterizedTest
    @CsvSource({"ticket-7, ticket-7", "'two words', [0-9a-f]{16}"})
    void aRequestsIdComesBackUnlessItIsNotPlain(String sent, String answered) {
        Api.Reply reply = api.withHeader("X-Request-Id", sent).get("/v1/nodes/ghost");

        assertThat(reply.header("X-Request-Id"))
                .matches(answered)
                .isEqualTo(reply.json().path("requestId").asString());
    }

    @Test
    void aSmallAnswerHasItsLength() {
        Api.Reply reply = api.post("/v1/nodes", named("a"));

        assertThat(reply.header("Content-Length")).isEqualTo("" + reply.text().length());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /v1/evaluations             | {'tolerations': []} | it belongs inside "pod"
            /v1/evaluations             | {'limt': 1}         | the nearest known one is "limit"
            /v1/evaluations             | {'pdo': {}}         | the nearest known one is "pod"
            /v1/evaluations             | {'colour': 1}       | the known ones are limit, namespace, nodeNames, nodes, pod
            /v1/evaluations?namespace=a | {}                  | the known ones are dryRun. A namespace goes in the path
            """)
    void aHintNamesOnlyWhatIsNear(String path, String body, String hint) {
        assertThat(api.post(path, json(body)).json().path("detail").asString()).contains(hint);
    }

    private void crash() {
        api.post(PODS + "/" + podsIn("Bound").get(0) + "/finish", Map.of("exitCode", 1))
                .ok();
        settle();
    }
}
