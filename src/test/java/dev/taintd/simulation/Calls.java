package dev.taintd.simulation;

import java.util.Collection;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The calls that both a story's {@link Author} and its {@link Recovery} make. */
final class Calls {

    static final String PODS = "/v1/namespaces/team/pods";
    static final String BUDGETS = "/v1/namespaces/team/disruption-budgets";

    static final String IMPORT = "/v1/manifests?prune=true&namespace=team";

    private Calls() {}

    @SuppressWarnings("AnnotateFormatMethod")
    static Step.Call post(String path, String body, Object... values) {
        return new Step.Call("POST", path, body.formatted(values));
    }

    static Step.Call delete(String path) {
        return new Step.Call("DELETE", path, "");
    }

    static Step.Call patch(String path, String fields) {
        return new Step.Call("PATCH", path, "{" + fields + "}");
    }

    static Step.Call pause(boolean paused) {
        return patch("/v1/eviction-policy", "'paused': " + paused);
    }

    static Step.Call deleteBudget() {
        return delete(BUDGETS + "/web");
    }

    static Step.Call deleteRule(String name) {
        return delete("/v1/node-taint-rules/" + name);
    }

    static Step.Call release(String node, String key, String holder) {
        return delete("/v1/nodes/%s/taints?key=%s&holder=%s".formatted(node, key, holder));
    }

    static Step.Call changeDrain(String name, String fields) {
        return patch("/v1/drains/" + name, fields);
    }

    static Step.Call heartbeat(String node, boolean ready) {
        return post("/v1/nodes/" + node + "/heartbeat", "{'ready': %s}", ready);
    }

    /** With a pod that has ended, since a dump without pods would leave them all alone. */
    static Step.Call importPods(Collection<String> pods) {
        return post(
                IMPORT,
                "{'kind': 'List', 'items': [%s]}",
                Stream.concat(
                                pods.stream(),
                                Stream.of(
                                        "{'kind': 'Pod', 'metadata': {'name': 'done'}, 'status': {'phase': 'Succeeded'}}"))
                        .collect(Collectors.joining(", ")));
    }

    static Step.Call finish(String pod) {
        return post(PODS + "/" + pod + "/finish", "");
    }

    static Step.Call complete(String drain, String node, boolean failed) {
        return post("/v1/drains/%s/nodes/%s/complete".formatted(drain, node), "{'failed': %s}", failed);
    }

    static Step.Call finishTest(String pod, int exitCode) {
        return post(PODS + "/" + pod + "/finish", "{'exitCode': %d}", exitCode);
    }

    static Step.Call pauseByAlert(String drain, boolean firing) {
        return post(
                "/v1/alerts?pauseDrain=" + drain,
                "{'alerts': [{'status': '%s', 'labels': {'alertname': 'Wait'}}]}",
                firing ? "firing" : "resolved");
    }
}
