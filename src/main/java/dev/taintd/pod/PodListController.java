package dev.taintd.pod;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.model.Phase;
import dev.taintd.model.Ref;
import dev.taintd.store.Store;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.store.pod.StoredPod;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.Parameters;
import dev.taintd.web.input.Spelling;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PodListController {

    private final Store store;
    private final PodQueries queries;
    private final PodViews views;

    PodListController(Store store, PodQueries queries, PodViews views) {
        this.store = store;
        this.queries = queries;
        this.views = views;
    }

    @GetMapping({"/v1/pods", "/v1/namespaces/{namespace}/pods"})
    Page<PodView> list(
            Caller caller,
            Ref collection,
            Paging paging,
            @RequestParam @Nullable Set<String> nodeName,
            @RequestParam @Nullable Set<String> phase,
            @RequestParam @Nullable Boolean stopping) {
        Set<Phase> phases = requireNonNullElse(phase, Set.<String>of()).stream()
                .map(name -> Parameters.parsed("phase", name, text -> Spelling.constant(text, List.of(Phase.values()))))
                .collect(Collectors.toSet());
        PodFilter filter = PodFilter.visibleTo(caller, collection.namespace())
                .onNodes(nodeName)
                .inPhases(phases)
                .stopping(stopping)
                .labelled(paging.selector().requirements());
        PodQueries.NameKey after = paging.after(PodQueries.NameKey.class);
        return page(caller, PodQueries.NameKey::of, () -> queries.byName(filter, after, paging.limit()));
    }

    @GetMapping("/v1/evictions")
    Page<PodView> evictions(
            Caller caller,
            Paging paging,
            @RequestParam @Nullable Set<String> nodeName,
            @RequestParam @Nullable Set<String> namespace) {
        PodFilter filter = PodFilter.visibleTo(caller, requireNonNullElse(namespace, Set.<String>of()))
                .onNodes(nodeName)
                .labelled(paging.selector().requirements());
        PodQueries.DeadlineKey after =
                requireNonNullElse(paging.after(PodQueries.DeadlineKey.class), PodQueries.DeadlineKey.START);
        return page(
                caller,
                last -> PodQueries.DeadlineKey.of(last.pod()),
                () -> queries.byDeadline(filter, after, paging.limit()));
    }

    private Page<PodView> page(Caller caller, Function<StoredPod, Object> key, Supplier<PodQueries.Found> search) {
        return store.read(caller, draft -> {
            PodQueries.Found found = search.get();
            return Paging.page(
                    views.show(draft, draft.pods().adopt(found.pods())),
                    found.more() ? key.apply(found.last()) : null,
                    draft.base());
        });
    }
}
