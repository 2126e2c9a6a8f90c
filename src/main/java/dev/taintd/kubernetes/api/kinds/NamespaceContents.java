package dev.taintd.kubernetes.api.kinds;

import dev.taintd.access.Caller;
import dev.taintd.backlog.Backlog;
import dev.taintd.backlog.PodFollowUp;
import dev.taintd.backlog.TurnSize;
import dev.taintd.eviction.Departures;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.web.crud.ResourceService;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Everything that lies in a namespace: its pods, and its daemon sets, jobs and budgets. */
@Component
class NamespaceContents extends PodFollowUp {

    private final List<ResourceService<?>> services;
    private final PodQueries queries;
    private final Departures departures;
    private final Backlog backlog;

    NamespaceContents(
            List<ResourceService<?>> services,
            PodQueries queries,
            Departures departures,
            TurnSize size,
            Backlog backlog) {
        super(size, queries);
        this.backlog = backlog;
        this.services = services;
        this.queries = queries;
        this.departures = departures;
    }

    boolean any(Draft draft, String namespace) {
        return services.stream()
                        .anyMatch(service -> !refs(service, draft, namespace).isEmpty())
                || !queries.byName(podsOf(draft, namespace), null, 1).pods().isEmpty();
    }

    /** The records of evicted pods stay, as they do everywhere, and so do mirrored pods that still run. */
    void delete(Draft draft, String namespace) {

        for (ResourceService<?> service : services) {
            refs(service, draft, namespace).forEach(ref -> service.delete(draft, ref));
        }
        backlog.doOrDefer(draft, this, List.of(namespace));
    }

    @Override
    public String task() {
        return "delete-namespace";
    }

    @Override
    protected PodFilter pods(List<String> namespaces, long position) {
        return PodFilter.visibleTo(Caller.SYSTEM, Set.copyOf(namespaces))
                .withoutGone()
                .createdBy(position);
    }

    @Override
    protected void applyTo(Draft draft, List<Pod> pods) {
        departures.deleteAll(
                draft,
                pods.stream()
                        .filter(pod -> !pod.mirrored() || pod.occupiedNode() == null)
                        .toList());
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
