package dev.taintd.kubernetes.connector;

import dev.taintd.json.Json;
import dev.taintd.model.Ref;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The informers that fill a {@link ClusterView}. One that fails is not restarted: the whole connection is. */
final class Watches implements AutoCloseable {

    private final List<SharedIndexInformer<GenericKubernetesResource>> informers = new ArrayList<>();
    private volatile @Nullable ClusterAwayException failure;

    Watches(ClusterClient client, ClusterView view) {
        Optional<String> devices = client.preferredVersion(WatchedKind.DEVICES);
        for (WatchedKind kind : WatchedKind.values()) {
            Optional<String> version = kind.group().equals(WatchedKind.DEVICES) ? devices : Optional.of("v1");
            version.ifPresent(served -> informers.add(client.informer(kind, served)
                    .removeNamespaceIndex()
                    .itemStore(new Translating(kind, view))
                    .exceptionHandler((started, cause) -> {
                        failure = new ClusterAwayException("cannot watch " + kind.plural(), cause);
                        return false;
                    })));
        }
        informers.forEach(SharedIndexInformer::start);
    }

    /** @throws ClusterAwayException if one has failed */
    boolean haveListed() {
        if (failure != null) {
            throw failure;
        }
        return informers.stream().allMatch(SharedIndexInformer::hasSynced);
    }

    @Override
    public void close() {
        informers.forEach(SharedIndexInformer::stop);
    }

    /** Passes each object to the view, and keeps only what an informer needs of it. Whole pods would fill the heap. */
    private static final class Translating extends BasicItemStore<GenericKubernetesResource> {

        private final WatchedKind kind;
        private final ClusterView view;

        Translating(WatchedKind kind, ClusterView view) {
            super(Cache::metaNamespaceKeyFunc);
            this.kind = kind;
            this.view = view;
        }

        @Override
        public @Nullable GenericKubernetesResource put(String key, GenericKubernetesResource object) {
            ObjectMeta meta = object.getMetadata();
            meta.setManagedFields(List.of());
            view.put(keyOf(meta), Json.MAPPER.valueToTree(object));
            ObjectMeta kept = new ObjectMeta();
            kept.setNamespace(meta.getNamespace());
            kept.setName(meta.getName());
            kept.setResourceVersion(meta.getResourceVersion());
            GenericKubernetesResource stub = new GenericKubernetesResource();
            stub.setMetadata(kept);
            return super.put(key, stub);
        }

        @Override
        public @Nullable GenericKubernetesResource remove(String key) {
            GenericKubernetesResource stub = super.remove(key);
            if (stub != null) {
                view.remove(keyOf(stub.getMetadata()));
            }
            return stub;
        }

        private ObjectKey keyOf(ObjectMeta meta) {
            return new ObjectKey(kind, new Ref(meta.getNamespace(), meta.getName()));
        }
    }
}
