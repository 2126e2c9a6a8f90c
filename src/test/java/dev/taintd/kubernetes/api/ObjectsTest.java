package dev.taintd.kubernetes.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.NeedsPrograms;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What client libraries ask of single objects and lists. */
class ObjectsTest extends DoorScenario {

    @BeforeEach
    void node() {
        registerNode();
    }

    @Test
    void allPagesShowTheSnapshotOfTheFirst() {
        Stream.of("a", "b", "c", "d", "e")
                .forEach(name -> submit("{'name': '" + name + "', 'nodeName': '$ID', 'labels': {'in': 'y'}}"));
        String list = pods + "?labelSelector=in&limit=2";
        JsonNode before = api.get(pods).ok();
        JsonNode page = api.get(list).ok();

        api.delete(pods + "/c").ok();
        api.patch(pods + "/d", json("{'metadata': {'labels': {'in': null}}}")).ok();
        api.post(nativePods + "/e/eviction").ok();
        submit("{'name': 'cc', 'nodeName': '$ID', 'labels': {'in': 'y'}}");

        List<JsonNode> items = new ArrayList<>(page.path("items").values());
        while (page.path("metadata").has("continue")) {
            page = api.get(list + "&continue=" + page.at("/metadata/continue").asString())
                    .ok();
            assertThat(page.at("/metadata/resourceVersion")).isEqualTo(before.at("/metadata/resourceVersion"));
            items.addAll(page.path("items").values());
        }
        assertThat(items).hasSize(5).containsExactlyElementsOf(before.path("items"));
    }

    @NeedsPrograms
    @Test
    void aListWithoutALimitIsWholeHoweverLong() {
        String manifest = IntStream.range(0, 1100)
                .mapToObj(n -> json("{'apiVersion': 'v1', 'kind': 'Pod', 'metadata': {'name': 'p" + n
                        + "', 'namespace': '$ID'}, 'spec': {'nodeName': '$ID'}}"))
                .collect(Collectors.joining("\n---\n"));
        api.withHeader("Content-Type", "application/yaml")
                .post("/v1/manifests", manifest)
                .ok();

        assertThat(names(pods)).hasSize(1100).isSorted().doesNotHaveDuplicates();
        assertThat(kubectl.ok("get pods --no-headers")).hasLineCount(1100);
    }

    @Test
    void fieldSelectorsPickByNodeAndPhase() {
        submit("{'name': 'runs', 'nodeName': '$ID'}");
        submit("{'name': 'waits', 'schedulerName': 'mine'}");
        submit("{'name': 'done', 'nodeName': '$ID'}");
        api.post(nativePods + "/done/finish").ok();

        assertThat(names("/api/v1/pods?fieldSelector=spec.nodeName=" + id + ",status.phase!=Succeeded"))
                .containsExactly("runs");
        assertThat(names(pods + "?fieldSelector=spec.nodeName=")).containsExactly("waits");
        assertThat(names(pods + "?fieldSelector=metadata.name==done")).containsExactly("done");
        assertThat(names("/api/v1/nodes?fieldSelector=spec.unschedulable=true,metadata.name=" + id))
                .isEmpty();
    }

    @Test
    void aNameThatWasUsedAgainIsListedOnce() {
        submit("{'name': 'job', 'nodeName': '$ID'}");
        api.post(nativePods + "/job/finish").ok();
        String newest = submit("{'name': 'job', 'nodeName': '$ID'}").path("uid").asString();
        assertThat(texts(api.get(pods).ok().path("items"), "/metadata/uid")).containsExactly(newest);

        api.delete(pods + "/job").ok();
        assertThat(names(pods)).isEmpty();
    }

    @Test
    void aBindingIsJudged() {
        api.post(pods, json("{'metadata': {'name': 'p'}, 'spec': {'schedulerName': 'mine'}}"))
                .expect(201);
        String binding =
                json("{'kind': 'Binding', 'metadata': {'name': 'p'}, 'target': {'kind': 'Node', 'name': '$ID'}}");
        hold("'gpu:NoSchedule'");
        assertThat(api.post(pods + "/p/binding", binding)
                        .expect(409)
                        .path("message")
                        .asString())
                .contains("gpu");

        api.delete(nativeNode + "/taints?key=gpu").ok();
        api.post(pods + "/p/binding", binding).expect(201);
        assertThat(api.get(pods + "/p").ok().at("/spec/nodeName").asString()).isEqualTo(id);
    }

    @Test
    void aWriteForAnotherVersionOrUidIsAConflict() {
        JsonNode read = api.get(node).ok();
        assertThat(api.put(node, read).ok())
                .as("sending it back changes nothing")
                .isEqualTo(read);
        hold("'gpu:NoSchedule'");

        api.put(node, read).expect(409);
        api.patch(node, json("{'metadata': {'resourceVersion': '1'}}")).expect(409);
        api.call("DELETE", node, json("{'preconditions': {'uid': 'other'}}")).expect(409);
    }

    @Test
    void aDryRunStoresNothing() {
        submit("{'name': 'p', 'nodeName': '$ID'}");
        String version = version();

        JsonNode dry = api.post(
                        pods + "?dryRun=All",
                        json("{'metadata': {'generateName': 'gen-'}, 'spec': {'nodeName': '$ID'}}"))
                .expect(201);
        api.post(pods + "/p/eviction", json("{'deleteOptions': {'dryRun': ['All']}}"))
                .expect(201);
        api.delete(node + "?dryRun=All").ok();

        assertThat(dry.at("/metadata/name").asString()).matches("gen-[a-z0-9]{5}");
        assertThat(texts(api.get(pods).ok().path("items"), "/metadata/resourceVersion"))
                .containsExactly(version);
    }

    @Test
    void anUnknownFieldIsDroppedWithAWarningUnlessValidationIsStrict() {
        Api.Reply reply = api.patch(node, json("{'spec': {'other\\u00e9\\n': 1}}"));

        assertThat(reply.ok().path("spec").isEmpty()).isTrue();
        assertThat(reply.header("Warning")).isEqualTo("299 - \"unknown field \\\"spec.other??\\\"\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            json            | [{'op': 'remove', 'path': '/spec/taints/7'}]                  | 422
            json            | [{'op': 'add', 'path': '/spec/taints/7', 'value': {}}]        | 422
            json            | [{'op': 'replace', 'path': '/spec/taints/-1', 'value': {}}]   | 422
            json            | [{'op': 'remove', 'path': '/spec/taints/99999999999'}]        | 422
            json            | [{'op': 'replace', 'path': '', 'value': 1}]                   | 422
            json            | [{'op': 'copy', 'from': '/spec/taints/7', 'path': '/spec/x'}] | 422
            merge           | {'metadata': 'text'}                                          | 422
            merge           | {'spec': {'taints': [null]}}                                  | 422
            merge           | {'spec': {'taints': ['a:NoSchedule']}}                        | 422
            merge           | {'spec': {'taints': [{'key': 'a', 'effect': 'Never'}]}}       | 422
            merge           | {'metadata': {'name': 'other'}}                               | 400
            strategic-merge | {'spec': {'$patch': 'other'}}                                 | 400
            strategic-merge | [                                                             | 400
            """)
    void aBadPatchIsRefusedAndChangesNothing(String type, String patch, int status) {
        hold("'gpu:NoSchedule'");

        assertThat(patching(type)
                        .patch(node, json(patch))
                        .expect(status)
                        .path("kind")
                        .asString())
                .isEqualTo("Status");
        assertThat(holds()).containsExactly("gpu=:NoSchedule [anonymous]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET    | /api/v1/secrets                                  | 404 | NotFound
            GET    | /apis/batch/v1/jobs                              | 404 | NotFound
            GET    | /api/v1/namespaces/a/pods/b/log                  | 404 | NotFound
            GET    | /api/v1/namespaces/a/nodes                       | 404 | NotFound
            POST   | /api/v1/namespaces/a/events                      | 405 | MethodNotAllowed
            DELETE | /api/v1/nodes                                    | 405 | MethodNotAllowed
            DELETE | /api/v1/namespaces/default                       | 403 | Forbidden
            DELETE | /api/v1/nodes/a?dryRun=true                      | 400 | BadRequest
            GET    | /api/v1/pods?fieldSelector=spec.image=a          | 400 | BadRequest
            GET    | /api/v1/pods?labelSelector=a(                    | 400 | BadRequest
            GET    | /api/v1/pods?continue=nonsense                   | 400 | BadRequest
            GET    | /api/v1/pods?watch=true&sendInitialEvents=true   | 422 | Invalid
            GET    | /api/v1/pods?resourceVersion=999999999           | 504 | Timeout
            """)
    void everyRefusalIsAStatus(String method, String path, int status, String reason) {
        JsonNode refusal = api.call(method, path, null).expect(status);

        assertThat(refusal.path("reason").asString()).isEqualTo(reason);
        assertThat(refusal.path("code").asInt()).isEqualTo(status);
    }

    private List<String> names(String list) {
        return texts(api.get(list).ok().path("items"), "/metadata/name");
    }
}
