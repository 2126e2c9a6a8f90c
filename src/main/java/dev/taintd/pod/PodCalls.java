package dev.taintd.pod;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Pod;
import dev.taintd.model.PodRequest;
import dev.taintd.model.Ref;
import dev.taintd.model.Written;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodCounts;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.store.pod.StoredPod;
import dev.taintd.web.Page;
import dev.taintd.web.PagesInFlight;
import dev.taintd.web.Paging;
import io.swagger.v3.oas.annotations.Parameter;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Opens a draft for each native call on pods, runs a command of {@link PodService} in it, and shows the result. */
@Service
class PodCalls {
    record Pinned(
            @Parameter(description = "Only if the name still means this pod; otherwise 412.") @Nullable
            String uid) {}

    record Lookup(
            @Parameter(description = "Only pods with each of these in `namespace/name` or in their node's name.")
            @Nullable
            Set<String> search,

            @Parameter(
                    description =
                            "As `search`, and each may also be a label of the pod, as `key=value`, or exactly a label, label value, taint or holder of its node. A taint may leave out its value, its effect or both.")
            @Nullable
            Set<String> find,

            @Parameter(description = "Only pods with exactly this name.") @Nullable
            String name,

            @Parameter(description = "True adds `total`.") @Nullable
            Boolean count) {
        private static final int MAX_WORDS = 16;

        PodFilter narrow(PodFilter filter, Fleet fleet) {
            NodeTerms.nodesWith(words("find", find), fleet).forEach(filter::describedBy);
            return filter.named(name).containing(words("search", search));
        }

        private static Set<String> words(String parameter, @Nullable Set<String> given) {
            Set<String> words = requireNonNullElse(given, Set.of());
            if (words.size() > MAX_WORDS) {
                throw ProblemType.BAD_PARAMETER.because(parameter + ": give at most " + MAX_WORDS + " words");
            }
            return words;
        }
    }

    record Created(Written<Pod> written, PodView view) {}

    private final Store store;
    private final PodService pods;
    private final PodViews views;
    private final PodQueries queries;
    private final PodCounts counts;
    private final PagesInFlight pages;

    PodCalls(Store store, PodService pods, PodViews views, PodQueries queries, PodCounts counts, PagesInFlight pages) {
        this.store = store;
        this.pods = pods;
        this.views = views;
        this.queries = queries;
        this.counts = counts;
        this.pages = pages;
    }

    Created create(Call call, PodRequest request, boolean ifSchedulable) {
        return store.write(call, request.meta().ref(), draft -> {
            Written<Pod> written = pods.create(draft, request, ifSchedulable);
            return new Created(written, views.show(draft, written.resource()));
        });
    }

    PodView get(Caller caller, Ref ref, Pinned pinned) {
        return store.read(caller, draft -> views.show(draft, pods.get(draft, ref, pinned.uid())));
    }

    PodView change(Call call, Ref ref, Pinned pinned, BiFunction<Draft, Pod, Pod> command) {
        call.caller().requireWorkloadWriter(ref.namespace());
        return store.write(call, ref, draft -> {
            Pod pod = pods.get(draft, ref, pinned.uid());
            call.requireCurrent(pod.meta());
            return views.show(draft, command.apply(draft, pod));
        });
    }

    Page<PodView> byName(Caller caller, PodFilter filter, Lookup lookup, Paging paging) {
        PodQueries.NameKey after = paging.after(PodQueries.NameKey.class);
        return store.read(caller, draft -> {
                    PodFilter wanted = lookup.narrow(filter, draft.fleet());
                    return page(
                            draft,
                            queries.byName(wanted, after, paging.limit()),
                            PodQueries.NameKey::of,
                            total(wanted, lookup));
                })
                .get();
    }

    /** @param due null for both those whose deadline has passed and the others */
    Page<PodView> byDeadline(Caller caller, PodFilter filter, @Nullable Boolean due, Lookup lookup, Paging paging) {
        PodQueries.DeadlineKey after =
                requireNonNullElse(paging.after(PodQueries.DeadlineKey.class), PodQueries.DeadlineKey.START);
        return store.read(caller, draft -> {
                    PodFilter wanted =
                            lookup.narrow(filter, draft.fleet()).countingDown().due(due, draft.now());
                    return page(
                            draft,
                            queries.byDeadline(wanted, after, paging.limit()),
                            last -> PodQueries.DeadlineKey.of(last.pod()),
                            total(wanted, lookup));
                })
                .get();
    }

    private @Nullable Long total(PodFilter filter, Lookup lookup) {
        return Boolean.TRUE.equals(lookup.count()) ? counts.count(filter) : null;
    }

    /** The reasons of pending pods can take long to work out, so that is left until the connection is free again. */
    private Supplier<Page<PodView>> page(
            Draft draft, PodQueries.Found found, Function<StoredPod, Object> key, @Nullable Long total) {
        pages.hold(found.pods().stream()
                .mapToLong(row -> row.metaCharacters() + row.specCharacters() + 1000L)
                .sum());
        Supplier<List<PodView>> shown = views.prepare(draft, draft.pods().adopt(found.pods()));
        return () -> Paging.page(shown.get(), found.more() ? key.apply(found.last()) : null, draft.base())
                .withTotal(total);
    }
}
