package dev.taintd.kubernetes.api;

import dev.taintd.support.Api;
import dev.taintd.support.LiveTaintd;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import tools.jackson.databind.JsonNode;

/** One taintd without authentication for all the door's tests. Each test has a namespace and a node name of its own. */
abstract class DoorScenario {

    final String id = "t" + UUID.randomUUID().toString().substring(0, 8);
    final Api api = LiveTaintd.shared().api();
    final Kubectl kubectl = Kubectl.at(api.baseUrl()).with("--namespace=" + id);
    final String node = "/api/v1/nodes/" + id;
    final String pods = "/api/v1/namespaces/" + id + "/pods";
    final String nativeNode = "/v1/nodes/" + id;
    final String nativePods = "/v1/namespaces/" + id + "/pods";

    @BeforeAll
    static void forgetWhatOtherClassesLeft() {
        LiveTaintd.shared().emptied();
    }

    /** JSON with single quotes, and $ID for this test's name. */
    String json(String text) {
        return fill(text).replace('\'', '"');
    }

    String fill(String text) {
        return text.replace("$ID", id);
    }

    void registerNode() {
        api.post("/v1/nodes", json("{'name': '$ID', 'labels': {'test': '$ID'}}"))
                .ok();
    }

    void hold(String taint) {
        api.post(nativeNode + "/taints", json(taint)).ok();
    }

    JsonNode submit(String pod) {
        return api.post(nativePods, json(pod)).ok();
    }

    /** Each taint as the native API has it, such as {@code gpu=a100:NoSchedule [anonymous, bot]}. */
    List<String> holds() {
        return api.get(nativeNode)
                .ok()
                .path("taints")
                .valueStream()
                .map(taint -> "%s=%s:%s %s"
                        .formatted(
                                taint.path("key").asString(),
                                taint.path("value").asString(""),
                                taint.path("effect").asString(),
                                texts(taint.path("holds"), "/holder")))
                .toList();
    }

    Api patching(String type) {
        return api.withHeader("Content-Type", "application/" + type + "-patch+json");
    }

    String version() {
        return api.get(pods).ok().at("/metadata/resourceVersion").asString();
    }

    static List<String> texts(JsonNode list, String pointer) {
        return list.valueStream().map(item -> item.at(pointer).asString()).toList();
    }
}
