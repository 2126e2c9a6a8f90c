package dev.taintd.kubernetes.api.kinds;

import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.pod.PodService;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.web.crud.ResourceService;
import java.util.List;
import org.springframework.stereotype.Component;

/** Everything that lies in a namespace: its pods, and its daemon sets, jobs and budgets. */
@Component
class NamespaceContents {

    private final List<ResourceService<?>> services;
    private final PodQueries queries;
    private final PodService pods;

    NamespaceContents(List<ResourceService<?>> services, PodQueries queries, PodService pods) {
        this.services = services;
        this.queries = queries;
        this.pods = pods;
    }

    boolean any(Draft draft, String namespace) {
        return services.stream()
                        .anyMatch(service -> !refs(service, draft, namespace).isEmpty())
                || !queries.byName(podsOf(draft, namespace), null, 1).pods().isEmpty();
    }

    /** The records of evicted pods stay, as they do everywhere. */
    void delete(Draft draft, String namespace) {

        for (ResourceService<?> service : services) {
            refs(service, draft, namespace).forEach(ref -> service.delete(draft, ref));
        }
        for (Pod pod : queries.all(draft.pods(), podsOf(draft, namespace))) {
            draft.pods().latest(pod).ifPresent(latest -> pods.delete(draft, latest));
        }
    }

    private static List<Ref> refs(ResourceService<?> service, Draft draft, String namespace) {
        return service.list(draft.fleet(), draft.caller(), namespace)
                .map(resource -> resource.meta().ref())
                .toList();
    }

    private static PodFilter podsOf(Draft draft, String namespace) {
        return PodFilter.visibleTo(draft.caller(), namespace).withoutGone();
    }
}
