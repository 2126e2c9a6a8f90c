package dev.taintd.placement;

import dev.taintd.job.BackgroundJob;
import dev.taintd.job.Batches;
import dev.taintd.model.Pod;
import dev.taintd.rules.Host;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.store.pod.StoredPod;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Sweeps the pending pods, most important first, when something that could help them has changed. They are sifted
 * outside the write lane, so thousands that fit nowhere slow nobody down.
 */
@Component
public class PendingPods implements BackgroundJob {
    private static final int PAGE = 500;

    /** @param after the last pod that has had its chance; null at the start */
    private record Sweep(
            Store.View view, Set<Object> openings, @Nullable StoredPod after) {}

    private final Store store;
    private final PodQueries queries;
    private final Placement placement;
    private final PlacementQueue queue;
    private final Batches batches;
    private @Nullable Sweep sweep;

    /** Where the last sweep began. A pod that was written later is judged on every node, and not only the changed. */
    private long sweptThrough;

    PendingPods(Store store, PodQueries queries, Placement placement, PlacementQueue queue, Batches batches) {
        this.store = store;
        this.queries = queries;
        this.placement = placement;
        this.queue = queue;
        this.batches = batches;
    }

    @Override
    public boolean isWokenBy(Event event) {
        return event.isAboutNode() || event.isAboutPod();
    }

    @Override
    public Duration pass() {
        if (sweep == null && (store.cachedFleet().waiting().highestPriority() == null || !placement.isEnabled())) {
            return IDLE;
        }
        Sweep current = sweep == null ? begin() : sweep;
        Store.View view = current.view();
        PodQueries.Found page = queries.pending(Integer.MIN_VALUE, current.after(), PAGE);
        List<StoredPod> hopeful = sift(page.pods(), view);
        int tried = hopeful.isEmpty()
                ? 0
                : batches.attempt(
                        hopeful.stream().map(row -> row.pod().uid()).toList(),
                        uids -> store.writeAlone(draft -> place(draft, uids, current.openings())),
                        skipped -> 1);
        if (tried < hopeful.size() || page.more()) {
            sweep = new Sweep(view, current.openings(), tried < hopeful.size() ? hopeful.get(tried - 1) : page.last());
            return AT_ONCE;
        }
        boolean overtaken = sweep != null && !store.view().position().equals(view.position());
        sweep = null;
        sweptThrough = view.position().number();
        queue.setOffered(current.openings());
        return overtaken ? Duration.ofMillis(250) : IDLE;
    }

    private Sweep begin() {
        Store.View view = store.view();
        return new Sweep(view, view.fleet().hosts().stream().map(Host::opening).collect(Collectors.toSet()), null);
    }

    private List<StoredPod> sift(List<StoredPod> page, Store.View view) {
        Set<Object> offered = queue.offered();
        Hope onChangedNodes = new Hope(view.fleet(), host -> !offered.contains(host.opening()), view.now());
        Hope onAnyNode = new Hope(view.fleet(), Placement.ANY_NODE, view.now());
        return page.stream()
                .filter(row -> placement.places(row.pod()))
                .filter(row -> (Long.parseLong(row.pod().meta().version()) > sweptThrough ? onAnyNode : onChangedNodes)
                        .isLeftFor(row.pod()))
                .toList();
    }

    /** @return how many of them it got to; at least one */
    private int place(Draft draft, List<String> uids, Set<Object> openings) {
        draft.pods().fetchUids(uids);
        Hope hope = new Hope(draft.fleet(), Placement.ANY_NODE, draft.now());
        Map<Integer, Predicate<Host>> allowedByPriority = new HashMap<>();
        int tried = 0;
        do {
            Pod pod =
                    draft.pods().withUid(uids.get(tried++)).filter(Pod::pending).orElse(null);
            if (pod != null && hope.isLeftFor(pod)) {
                hope.note(queue.retry(
                        draft,
                        pod,
                        allowedByPriority.computeIfAbsent(
                                pod.spec().rank(), priority -> queue.yieldRoom(draft, priority, openings))));
            }
        } while (tried < uids.size() && !draft.isFull());
        return tried;
    }
}
