package dev.taintd.kubernetes.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.Programs;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * The real control plane of benchmarks/cluster. It enforces RBAC, logs what service accounts write, and forgets its
 * history within seconds. It has no kubelets and no disruption controller, so the tests play those.
 */
final class ControlPlane implements AutoCloseable {

    static final int PORT = 16443;

    /** @param target the object's name, with the subresource if there is one */
    record Write(String verb, String target, int status) {}

    private final Path folder;
    private final Path home;
    private final KubernetesClient admin;

    ControlPlane(Path folder) throws IOException {
        Assumptions.assumeTrue(System.getenv("K8S_HOME") != null, "K8S_HOME is not set");
        this.folder = folder;
        this.home = Path.of(System.getenv("K8S_HOME"));
        Files.writeString(folder.resolve("audit.yaml"), """
                ---
                {apiVersion: audit.k8s.io/v1, kind: Policy, omitStages: [RequestReceived], rules: [
                  {level: Metadata, userGroups: ["system:serviceaccounts"], verbs: [create, update, patch, delete]}]}
                """);
        run("up");
        this.admin = new KubernetesClientBuilder()
                .withConfig(Config.fromKubeconfig(home.resolve("run/kubeconfig").toFile()))
                .build();
    }

    String run(String arguments) {
        return bash("benchmarks/cluster " + arguments);
    }

    /** With kubectl as the cluster's administrator. */
    String bash(String script) {
        try {
            return Programs.bash(
                    script,
                    Path.of("."),
                    Map.of(
                            "KUBECONFIG",
                            home.resolve("run/kubeconfig").toString(),
                            "KUBECACHEDIR",
                            folder.resolve("cache").toString(),
                            "K8S_CONTROLLERS", // The first needs an index of pods that the second builds.
                            "taint-eviction-controller,daemonset-controller",
                            "K8S_API_FLAGS",
                            "--authorization-mode=RBAC --watch-cache=false --etcd-compaction-interval=2s --audit-policy-file=%s --audit-log-path=%s"
                                    .formatted(folder.resolve("audit.yaml"), folder.resolve("audit.log"))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For the service account of examples/cluster, by way of this port. */
    Path kubeconfig(int port) throws IOException {
        return Files.writeString(folder.resolve("kubeconfig-" + port), """
                ---
                {apiVersion: v1, kind: Config, current-context: test,
                 clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", insecure-skip-tls-verify: true}}],
                 users: [{name: taintd, user: {token: %s}}],
                 contexts: [{name: test, context: {cluster: test, user: taintd}}]}
                """.formatted(
                        port,
                        bash("kubectl create token taintd --namespace=taintd --duration=2h")
                                .strip()));
    }

    /** A missing node for 404. */
    JsonNode get(String path) {
        String body = admin.raw(path);
        return body == null ? MissingNode.getInstance() : Api.JSON.readTree(body);
    }

    void send(String method, String path, String singleQuoted) {
        assertThat(admin.raw(path, method, singleQuoted.replace('\'', '"')))
                .as("%s %s", method, path)
                .isNotNull();
    }

    void patch(String path, String singleQuoted) {
        var request = admin.getHttpClient()
                .newHttpRequestBuilder()
                .uri(admin.getMasterUrl() + path.substring(1))
                .method("PATCH", "application/merge-patch+json", singleQuoted.replace('\'', '"'))
                .build();
        var response = admin.getHttpClient().sendAsync(request, String.class).join();
        assertThat(response.code()).as(response.body()).isEqualTo(200);
    }

    /** Every write that taintd has tried on the objects whose names begin so. */
    List<Write> writes(String prefix) {
        try {
            String log = Files.readString(folder.resolve("audit.log"));
            return log.substring(0, log.lastIndexOf('\n') + 1)
                    .lines()
                    .map(Api.JSON::readTree)
                    .map(event -> new Write(
                            event.path("verb").asString(),
                            (event.at("/objectRef/name").asString("") + " "
                                            + event.at("/objectRef/subresource").asString(""))
                                    .strip(),
                            event.at("/responseStatus/code").asInt()))
                    .filter(write -> write.target().startsWith(prefix))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        admin.close();
        run("down");
    }
}
