package dev.taintd.kubernetes.connector;

import dev.taintd.cluster.ClusterSettings;
import dev.taintd.cluster.ConditionalOnCluster;
import dev.taintd.json.Json;
import dev.taintd.model.Pod;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every call that the connector makes to the API server. None is repeated here: a pause may come between two tries. */
@Component
@ConditionalOnCluster
class ClusterClient implements AutoCloseable {

    /** The API server's answer to a call that it did not carry out. */
    static final class RefusedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final int status;

        RefusedException(int status, String message) {
            super(status + " " + message);
            this.status = status;
        }

        /** The object has changed or gone since it was seen, so its watch will soon say more. */
        boolean isOvertaken() {
            return status == 404 || status == 409;
        }
    }

    static final Duration TIMEOUT = Duration.ofSeconds(3);

    private static final Path SERVICE_ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");
    private static final Duration LIST_TIMEOUT = Duration.ofMinutes(1);
    private static final long OBJECTS_PER_PAGE = 500;
    private static final int WATCH_RECONNECTS = 2;
    private static final int MAX_MESSAGE_LENGTH = 500;

    private final KubernetesClient client;

    ClusterClient(ClusterSettings settings, Environment environment) {
        Config config = settings.kubeconfig() == null
                ? serviceAccount(environment)
                : kubeconfig(Path.of(settings.kubeconfig()));
        config.setUserAgent("taintd");
        config.setRequestRetryBackoffLimit(0);
        config.setRequestTimeout((int) LIST_TIMEOUT.toMillis());
        config.setWatchReconnectLimit(WATCH_RECONNECTS);
        this.client = new KubernetesClientBuilder().withConfig(config).build();
    }

    SharedIndexInformer<GenericKubernetesResource> informer(WatchedKind kind, String version) {
        ResourceDefinitionContext context = new ResourceDefinitionContext.Builder()
                .withGroup(kind.group())
                .withVersion(version)
                .withKind(kind.name())
                .withPlural(kind.plural())
                .withNamespaced(kind.isNamespaced())
                .build();
        return client.genericKubernetesResources(context)
                .inAnyNamespace()
                .withLimit(OBJECTS_PER_PAGE)
                .runnableInformer(0);
    }

    /** Empty if the cluster does not serve this group. */
    Optional<String> preferredVersion(String group) {
        return get("apis")
                .path("groups")
                .valueStream()
                .filter(one -> one.path("name").stringValue("").equals(group))
                .findFirst()
                .map(one -> one.at("/preferredVersion/version").stringValue(""));
    }

    /** A read that needs the credentials and etcd, and finds nothing. */
    void probe() {
        get("api/v1/nodes?fieldSelector=metadata.name%3Dtaintd-probe");
    }

    /** As it is now, and not as a watch last showed it. */
    Optional<JsonNode> node(String name) {
        return get("api/v1/nodes?fieldSelector=metadata.name%3D" + name)
                .path("items")
                .valueStream()
                .findFirst();
    }

    /** Likewise. */
    List<JsonNode> podsOn(String node) {
        return get("api/v1/pods?fieldSelector=spec.nodeName%3D" + node)
                .path("items")
                .valueStream()
                .toList();
    }

    void patchNode(String name, JsonNode patch) {
        send(
                "api/v1/nodes/" + name,
                request -> request.method("PATCH", "application/merge-patch+json", patch.toString()));
    }

    void evict(Pod pod) {
        ObjectNode eviction =
                Json.MAPPER.createObjectNode().put("apiVersion", "policy/v1").put("kind", "Eviction");
        eviction.putObject("metadata").put("namespace", pod.namespace()).put("name", pod.name());
        eviction.set("deleteOptions", byUid(pod));
        send(pathOf(pod) + "/eviction", request -> request.post("application/json", eviction.toString()));
    }

    /** With the pod's own grace period. */
    void delete(Pod pod) {
        send(
                pathOf(pod),
                request -> request.delete("application/json", byUid(pod).toString()));
    }

    @Override
    public void close() {
        client.close();
    }

    private JsonNode get(String path) {
        return Json.MAPPER.readTree(send(path, request -> request));
    }

    private String send(String path, UnaryOperator<HttpRequest.Builder> method) {
        HttpRequest request = method.apply(client.getHttpClient().newHttpRequestBuilder())
                .uri(client.getMasterUrl() + path)
                .timeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .build();
        HttpResponse<String> response;
        try {
            response = client.getHttpClient()
                    .sendAsync(request, String.class)
                    .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException failed) {
            throw new ClusterAwayException("no answer from " + client.getMasterUrl(), failed);
        }
        if (!response.isSuccessful()) {
            throw new RefusedException(response.code(), Json.storable(messageIn(response), MAX_MESSAGE_LENGTH));
        }
        return response.body();
    }

    private static String messageIn(HttpResponse<String> refusal) {
        try {
            JsonNode status = Json.MAPPER.readTree(refusal.body());
            return (status.path("message").stringValue("") + " "
                            + status.at("/details/causes/0/message").stringValue(""))
                    .strip();
        } catch (JacksonException fromAProxy) {
            return refusal.body();
        }
    }

    private static ObjectNode byUid(Pod pod) {
        ObjectNode options = Json.MAPPER.createObjectNode();
        options.putObject("preconditions").put("uid", pod.uid());
        return options;
    }

    private static String pathOf(Pod pod) {
        return "api/v1/namespaces/" + pod.namespace() + "/pods/" + pod.name();
    }

    private static Config kubeconfig(Path file) {
        if (!Files.isReadable(file)) {
            throw new InvalidConfigurationPropertyValueException(
                    "taintd.cluster.kubeconfig", file, "The file cannot be read.");
        }
        Config config = Config.fromKubeconfig(file.toFile());
        if (config.getCurrentContext() == null) {
            throw new InvalidConfigurationPropertyValueException(
                    "taintd.cluster.kubeconfig", file, "The file has no current-context.");
        }
        return config;
    }

    /** Not the client's own search, which would take ~/.kube/config first, and so some cluster that nobody chose. */
    private static Config serviceAccount(Environment environment) {
        String host = environment.getProperty("KUBERNETES_SERVICE_HOST");
        Path token = SERVICE_ACCOUNT.resolve("token");
        if (host == null || !Files.isReadable(token)) {
            throw new InvalidConfigurationPropertyValueException(
                    "taintd.cluster.kubeconfig",
                    null,
                    "taintd does not run in a pod that has a service account's token, so it needs a kubeconfig.");
        }
        return new ConfigBuilder(Config.empty())
                .withMasterUrl("https://%s:%s/"
                        .formatted(
                                host.contains(":") ? "[" + host + "]" : host,
                                environment.getProperty("KUBERNETES_SERVICE_PORT", "443")))
                .withCaCertFile(SERVICE_ACCOUNT.resolve("ca.crt").toString())
                .withOauthTokenProvider(() -> read(token))
                .build();
    }

    /** For each call, because the kubelet replaces it. */
    private static String read(Path token) {
        try {
            return Files.readString(token).strip();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
