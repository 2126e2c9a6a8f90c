package dev.taintd.kubernetes.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.LiveTaintd;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

@Timeout(value = 4, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WatchTest extends DoorScenario {

    @BeforeEach
    void node() {
        registerNode();
    }

    @Test
    void anEvictedPodIsDeletedExactlyOnceAndAWatchResumesFromAnyEvent() {
        String start = version();
        submit("{'name': 'quick', 'nodeName': '$ID'}");
        submit("{'name': 'slow', 'nodeName': '$ID', 'stopTimeoutSeconds': 600}");
        api.post(nativePods + "/quick/eviction").ok();
        api.post(nativePods + "/slow/eviction").ok();
        JsonNode stopping = api.get(pods + "/slow").ok();
        api.post(nativePods + "/slow/finish").ok();
        api.get(pods + "/slow").expect(404);
        api.patch(nativePods + "/slow", json("{'labels': {'late': 'y'}}")).ok();
        api.delete(nativePods + "/quick").ok();
        api.delete(nativePods + "/slow").ok();
        submit("{'name': 'last', 'nodeName': '$ID'}");

        List<JsonNode> events = watch(pods + "?resourceVersion=" + start, 6);

        assertThat(told(events))
                .containsExactly(
                        "ADDED quick", "ADDED slow", "DELETED quick", "MODIFIED slow", "DELETED slow", "ADDED last");
        assertThat(events.get(3).path("object")).isEqualTo(stopping);
        assertThat(stopping.path("metadata").has("deletionTimestamp")).isTrue();
        assertThat(events.subList(2, 5))
                .allMatch(event ->
                        event.at("/object/status/conditions/0/type").asString().equals("DisruptionTarget"));
        for (int seen = 1; seen < events.size(); seen++) {
            String version =
                    events.get(seen - 1).at("/object/metadata/resourceVersion").asString();
            assertThat(watch(pods + "?resourceVersion=" + version, events.size() - seen))
                    .isEqualTo(events.subList(seen, events.size()));
        }
    }

    @Test
    void anObjectEntersAndLeavesASelection() {
        String start = "?resourceVersion=" + version();
        submit("{'name': 'p', 'schedulerName': 'mine'}");
        for (String value : List.of("'in'", "'also'", "null")) {
            api.patch(pods + "/p", json("{'metadata': {'labels': {'$ID': " + value + "}}}"))
                    .ok();
            api.patch(node, json("{'metadata': {'labels': {'$ID': " + value + "}}}"))
                    .ok();
        }
        api.post(nativePods + "/p/binding", json("{'nodeName': '$ID'}")).ok();
        api.post(nativePods + "/p/finish").ok();

        assertThat(told(watch(pods + start + "&labelSelector=" + id, 3)))
                .containsExactly("ADDED p", "MODIFIED p", "DELETED p");
        assertThat(told(watch("/api/v1/nodes" + start + "&labelSelector=" + id, 3)))
                .containsExactly("ADDED " + id, "MODIFIED " + id, "DELETED " + id);
        assertThat(told(watch(pods + start + "&fieldSelector=status.phase=Running,spec.nodeName=" + id, 2)))
                .containsExactly("ADDED p", "DELETED p");
    }

    @Test
    void initialEventsEndWithABookmarkAndSoDoesATimeout() {
        submit("{'name': 'p', 'nodeName': '$ID'}");
        assertThat(told(watch(pods + "?resourceVersion=0", 1))).containsExactly("ADDED p");

        List<JsonNode> events = watch(
                pods
                        + "?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true&timeoutSeconds=1",
                99);

        assertThat(told(events)).containsExactly("ADDED p", "BOOKMARK ", "BOOKMARK ");
        assertThat(events.get(1)
                        .at("/object/metadata/annotations/k8s.io~1initial-events-end")
                        .asString())
                .isEqualTo("true");
        assertThat(events.get(2).at("/object/metadata/resourceVersion").asString())
                .isEqualTo(version());
    }

    @Test
    void aPrunedVersionOrContinueTokenIsExpired() {
        submit("{'name': 'a', 'nodeName': '$ID'}");
        submit("{'name': 'b', 'nodeName': '$ID'}");
        JsonNode first = api.get(pods + "?limit=1").ok().path("metadata");
        submit("{'name': 'c', 'nodeName': '$ID'}");
        LiveTaintd.shared()
                .database()
                .execute("update feed set pruned = head, pruned_at = head_time; delete from event");

        JsonNode error = watch(
                        pods + "?resourceVersion="
                                + first.path("resourceVersion").asString(),
                        99)
                .get(0);

        assertThat(error.path("type").asString()).isEqualTo("ERROR");
        assertThat(error.at("/object/code").asInt()).isEqualTo(410);
        api.get(pods + "?continue=" + first.path("continue").asString()).expect(410);
    }

    /** The first events of a watch, or all if it ends sooner. */
    private List<JsonNode> watch(String path, int count) {
        try (Stream<String> lines = api.lines(path + "&watch=true")) {
            return lines.limit(count).map(Api.JSON::readTree).toList();
        }
    }

    private static List<String> told(List<JsonNode> events) {
        return events.stream()
                .map(event -> event.path("type").asString() + " "
                        + event.at("/object/metadata/name").asString(""))
                .toList();
    }
}
