package dev.taintd.kube.kinds;

import dev.taintd.kube.protocol.ApiResource;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Selector;
import dev.taintd.pod.Pods;
import dev.taintd.resource.ResourceService;
import dev.taintd.store.Draft;
import dev.taintd.store.PodFilter;
import dev.taintd.store.PodQueries;
import dev.taintd.store.StoredPod;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Everything that lies in a namespace: its pods, and its daemon sets, jobs and budgets. */
@Component
class NamespaceContents {

    /** They go in one transaction, which has to fit the heap. */
    private static final int MOST_PODS = 10_000;

    private final List<ResourceService<?>> services;
    private final PodQueries queries;
    private final Pods pods;

    NamespaceContents(List<ResourceService<?>> services, PodQueries queries, Pods pods) {
        this.services = services;
        this.queries = queries;
        this.pods = pods;
    }

    boolean any(Draft draft, String namespace) {
        return services.stream()
                        .anyMatch(service -> !refs(service, draft, namespace).isEmpty())
                || !storedPods(namespace, 1).isEmpty();
    }

    /** The records of evicted pods stay, as they do everywhere. */
    void delete(Draft draft, String namespace) {
        List<StoredPod> found = storedPods(namespace, MOST_PODS + 1);
        if (found.size() > MOST_PODS) {
            throw ApiResource.NAMESPACES.conflict(
                    namespace, "it holds more than " + MOST_PODS + " pods; delete those first");
        }
        for (ResourceService<?> service : services) {
            refs(service, draft, namespace).forEach(ref -> service.delete(draft, ref));
        }
        for (Pod pod : draft.pods().adopt(found)) {
            draft.pods().latest(pod).ifPresent(latest -> pods.delete(draft, latest));
        }
    }

    private static List<Ref> refs(ResourceService<?> service, Draft draft, String namespace) {
        return service.list(draft.fleet(), draft.caller(), namespace)
                .map(resource -> resource.meta().ref())
                .toList();
    }

    private List<StoredPod> storedPods(String namespace, int limit) {
        return queries.byName(
                new PodFilter(Set.of(namespace), null, null, Set.of(), null, Selector.EVERYTHING, true), null, limit);
    }
}
