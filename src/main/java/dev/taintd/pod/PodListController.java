package dev.taintd.pod;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.input.Spelling;
import dev.taintd.model.Phase;
import dev.taintd.model.Ref;
import dev.taintd.store.PodFilter;
import dev.taintd.store.PodQueries;
import dev.taintd.store.Store;
import dev.taintd.store.StoredPod;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.Parameters;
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
            @RequestParam @Nullable String nodeName,
            @RequestParam @Nullable Set<String> phase,
            @RequestParam @Nullable Boolean stopping) {
        Set<Phase> phases = requireNonNullElse(phase, Set.<String>of()).stream()
                .map(name -> Parameters.parsed("phase", name, text -> Spelling.constant(text, List.of(Phase.values()))))
                .collect(Collectors.toSet());
        PodFilter filter = new PodFilter(
                PodFilter.namespacesOf(caller, collection.namespace()),
                null,
                nodeName,
                phases,
                stopping,
                paging.selector(),
                false);
        PodQueries.NameKey after = paging.after(PodQueries.NameKey.class);
        return page(caller, paging, PodQueries.NameKey::of, () -> queries.byName(filter, after, paging.limit() + 1));
    }

    @GetMapping("/v1/evictions")
    Page<PodView> evictions(
            Caller caller,
            Paging paging,
            @RequestParam @Nullable String nodeName,
            @RequestParam @Nullable String namespace) {
        PodFilter filter = new PodFilter(
                PodFilter.namespacesOf(caller, namespace), null, nodeName, Set.of(), null, paging.selector(), false);
        PodQueries.DeadlineKey after =
                requireNonNullElse(paging.after(PodQueries.DeadlineKey.class), PodQueries.DeadlineKey.START);
        return page(
                caller,
                paging,
                last -> PodQueries.DeadlineKey.of(last.pod()),
                () -> queries.byDeadline(filter, after, paging.limit() + 1));
    }

    private Page<PodView> page(
            Caller caller, Paging paging, Function<StoredPod, Object> key, Supplier<List<StoredPod>> search) {
        return store.read(
                caller,
                draft -> paging.cut(search.get(), key, draft.base())
                        .map(rows -> views.show(draft, draft.pods().adopt(rows))));
    }
}
