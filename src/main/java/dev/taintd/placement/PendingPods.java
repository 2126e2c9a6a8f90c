package dev.taintd.placement;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Caller;
import dev.taintd.job.Batches;
import dev.taintd.job.EventDrivenJob;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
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
public class PendingPods implements EventDrivenJob {
    private static final int PAGE = 500;

    /**
     * @param after the last pod that has had its chance; null at the start
     * @param largeGroups those that it has met, and whether each had to be placed whole
     */
    private record Sweep(
            Store.View view,
            Set<Object> roomVersions,
            @Nullable StoredPod after,
            Map<Ref, Boolean> largeGroups) {}

    private final Store store;
    private final PodQueries queries;
    private final Placement placement;
    private final PlacementQueue queue;
    private final GroupPlacement groups;
    private final Batches batches;
    private @Nullable Sweep sweep;

    /** Where the last sweep began. A pod that was written later is judged on every node, and not only the changed. */
    private long sweptThrough;

    PendingPods(
            Store store,
            PodQueries queries,
            Placement placement,
            PlacementQueue queue,
            GroupPlacement groups,
            Batches batches) {
        this.groups = groups;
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
        List<StoredPod> promising = sift(page.pods(), current);
        List<String> singles = promising.stream()
                .map(StoredPod::pod)
                .takeWhile(pod -> !groups.needsPlan(pod, view.fleet())
                        || current.largeGroups().containsKey(pod.gang()))
                .map(Pod::uid)
                .toList();
        if (singles.isEmpty() && !promising.isEmpty()) {
            Pod member = promising.get(0).pod();
            current.largeGroups()
                    .put(
                            requireNonNull(member.gang()),
                            batches.attempt(
                                    List.of(member.ref()), one -> placeLargeGroup(member, current), failing -> true));
            sweep = current;
            return AT_ONCE;
        }
        int tried = singles.isEmpty()
                ? 0
                : batches.attempt(
                        singles,
                        uids -> store.writeAlone(draft -> place(draft, uids, current.roomVersions())),
                        skipped -> 1);
        if (tried < promising.size() || page.more()) {
            sweep = new Sweep(
                    view,
                    current.roomVersions(),
                    tried < promising.size() ? promising.get(tried - 1) : page.last(),
                    current.largeGroups());
            return AT_ONCE;
        }
        boolean overtaken = sweep != null && !store.view().position().equals(view.position());
        sweep = null;
        sweptThrough = view.position().number();
        queue.setOffered(current.roomVersions());
        return overtaken ? Duration.ofMillis(250) : IDLE;
    }

    private Sweep begin() {
        Store.View view = store.view();
        return new Sweep(
                view,
                view.fleet().hosts().stream().map(Host::roomVersion).collect(Collectors.toSet()),
                null,
                new HashMap<>());
    }

    private List<StoredPod> sift(List<StoredPod> page, Sweep current) {
        Store.View view = current.view();
        Set<Object> offered = queue.offered();
        PendingFilter onChangedNodes =
                new PendingFilter(view.fleet(), host -> !offered.contains(host.roomVersion()), view.now());
        PendingFilter onAnyNode = new PendingFilter(view.fleet(), Placement.ANY_NODE, view.now());
        return page.stream()
                .filter(row -> placement.places(row.pod())
                        && !current.largeGroups().getOrDefault(row.pod().gang(), false))
                .filter(row -> (Long.parseLong(row.pod().meta().version()) > sweptThrough ? onAnyNode : onChangedNodes)
                        .isWorthTrying(row.pod()))
                .toList();
    }

    /** @return false if the group has its size already, so that further members are placed singly */
    private boolean placeLargeGroup(Pod member, Sweep current) {
        Map<String, String> plan = store.read(
                        Caller.SYSTEM, draft -> PendingGroup.of(draft, member).map(group -> groups.plan(draft, group)))
                .orElse(null);
        if (plan != null && (!plan.isEmpty() || member.status().nominatedNodeName() != null)) {
            store.writeAlone(draft -> {
                Predicate<Host> allowed = queue.yieldRoom(draft, member.spec().rank(), current.roomVersions());
                PendingGroup.of(draft, member).ifPresent(group -> {
                    if (plan.isEmpty()) {
                        groups.withdraw(draft, group);
                    } else {
                        groups.place(draft, group, allowed, plan);
                    }
                });
                return draft.position();
            });
        }
        return plan != null;
    }

    /** @return how many of them it got to; at least one */
    private int place(Draft draft, List<String> uids, Set<Object> roomVersions) {
        draft.pods().fetchUids(uids);
        PendingFilter filter = new PendingFilter(draft.fleet(), Placement.ANY_NODE, draft.now());
        Map<Integer, Predicate<Host>> allowedByPriority = new HashMap<>();
        int tried = 0;
        do {
            Pod pod =
                    draft.pods().withUid(uids.get(tried++)).filter(Pod::pending).orElse(null);
            if (pod != null && filter.isWorthTrying(pod)) {
                filter.noteTried(queue.retry(
                        draft,
                        pod,
                        allowedByPriority.computeIfAbsent(
                                pod.spec().rank(), priority -> queue.yieldRoom(draft, priority, roomVersions))));
            }
        } while (tried < uids.size() && !draft.isFull());
        return tried;
    }
}
