package dev.taintd.kubernetes.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("slow")
@Timeout(value = 4, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InformerIT {

    private static final String PODS = "/v1/namespaces/team/pods";

    @AutoClose
    private final RunningJar jar = RunningJar.on(TestDatabase.create());

    @Test
    void anInformerStaysCorrectAcrossARestart() {
        Api api = jar.start().api();
        api.post("/v1/nodes", Map.of("name", "a")).ok();
        Config config = Config.empty();
        config.setMasterUrl(api.baseUrl());
        config.setWatchReconnectInterval(100);
        List<String> deleted = new CopyOnWriteArrayList<>();
        try (KubernetesClient client =
                new KubernetesClientBuilder().withConfig(config).build()) {
            Stream.of("stays", "evicted", "edited")
                    .forEach(name -> client.resource(pod(name)).create());
            SharedIndexInformer<Pod> informer =
                    client.pods().inNamespace("team").inform(recording(deleted));
            client.resource(pod("before")).create();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> informer.getStore().list().size() == 4);

            jar.restart();
            api.post(PODS + "/evicted/eviction").ok();
            api.delete(PODS + "/evicted").ok();
            client.pods()
                    .inNamespace("team")
                    .withName("edited")
                    .edit(pod -> pod.edit()
                            .editMetadata()
                            .addToLabels("a", "b")
                            .endMetadata()
                            .build());
            client.resource(pod("after")).create();

            List<String> listed =
                    versions(client.pods().inNamespace("team").list().getItems());
            assertThat(listed).hasSize(4);
            await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
                assertThat(versions(informer.getStore().list())).isEqualTo(listed);
                assertThat(deleted).containsExactly("evicted");
            });
        }
    }

    private static Pod pod(String name) {
        return new PodBuilder()
                .withNewMetadata()
                .withName(name)
                .withNamespace("team")
                .endMetadata()
                .withNewSpec()
                .withNodeName("a")
                .addNewContainer()
                .withName("app")
                .withImage("app:1")
                .endContainer()
                .endSpec()
                .build();
    }

    private static ResourceEventHandler<Pod> recording(List<String> deleted) {
        return new ResourceEventHandler<>() {
            @Override
            public void onAdd(Pod pod) {}

            @Override
            public void onUpdate(Pod before, Pod after) {}

            @Override
            public void onDelete(Pod pod, boolean foundByListingAgain) {
                deleted.add(pod.getMetadata().getName() + (foundByListingAgain ? ", which the watch missed" : ""));
            }
        };
    }

    private static List<String> versions(List<Pod> found) {
        return found.stream()
                .map(HasMetadata::getMetadata)
                .map(meta -> meta.getName() + "@" + meta.getResourceVersion())
                .sorted()
                .toList();
    }
}
