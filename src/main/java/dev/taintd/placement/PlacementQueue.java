package dev.taintd.placement;

import dev.taintd.access.Caller;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.rules.Host;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodQueries;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Keeps placement in order of priority: room that has just come free is offered to the more important pods first. */
@Service
public class PlacementQueue {
    /** How many waiting pods one newcomer lets go first. Behind more, it leaves the new room to the next sweep. */
    private static final int MAX_AHEAD = 100;

    private final PodQueries queries;
    private final Placement placement;
    private final GroupPlacement groups;

    /** The {@link Host#roomVersion}s that the last sweep offered to every pod that was pending. */
    private volatile Set<Object> offered = Set.of();

    PlacementQueue(PodQueries queries, Placement placement, GroupPlacement groups) {
        this.groups = groups;
        this.queries = queries;
        this.placement = placement;
    }

    /** Places a new pod, or stores it as pending. */
    public Pod submit(Draft draft, Pod submitted) {
        Pod pod = submitted.withMeta(submitted.meta().identified());
        if (PendingGroup.of(draft, pod).isPresent()) {
            return retry(draft, draft.save(pod, PodEvent.CREATED));
        }
        if (placement.places(pod)) {
            pod = placement.place(draft, pod, yieldRoom(draft, pod.spec().rank(), offered));
        }
        return pod.bound() ? pod : draft.save(pod, PodEvent.CREATED);
    }

    /** Tries a stored pending pod again. */
    public Pod retry(Draft draft, Pod pod) {
        return placement.places(pod)
                ? retry(draft, pod, yieldRoom(draft, pod.spec().rank(), offered))
                : pod;
    }

    /** For a member that somebody else has bound, which the others may have waited for. */
    public void retryGroupOf(Draft draft, Pod bound) {
        Ref group = bound.gang();
        if (group != null
                && bound.spec().groupSize() != null
                && draft.pods().inGang(group).size() < bound.spec().groupSize()) {
            draft.pods().pendingInGroup(group).stream().findFirst().ifPresent(member -> {
                if (waitsForPlan(draft, member)) {
                    // The sweep looks again only at pods that have been written since.
                    draft.save(member, PodEvent.UPDATED);
                } else {
                    retry(draft, member);
                }
            });
        }
    }

    Pod retry(Draft draft, Pod known, Predicate<Host> allowed) {
        // A fellow member's turn may have placed it.
        Pod pod = draft.pods().latest(known).orElseThrow();
        if (!pod.pending()) {
            return pod;
        }
        PendingGroup group = PendingGroup.of(draft, pod).orElse(null);
        if (group != null) {
            if (!waitsForPlan(draft, pod)) {
                groups.place(draft, group, allowed, Map.of());
            }
            return draft.pods().latest(pod).orElseThrow();
        }
        Pod placed = placement.place(draft, pod, allowed);
        return placed.bound() || placed.status().equals(pod.status()) ? placed : draft.save(placed, PodEvent.UPDATED);
    }

    /** {@link PendingPods} plans a large group outside the lane. A scratch draft has neither. */
    private boolean waitsForPlan(Draft draft, Pod pod) {
        return !draft.isScratch() && groups.needsPlan(pod, draft.fleet());
    }

    Set<Object> offered() {
        return offered;
    }

    void setOffered(Set<Object> roomVersions) {
        offered = roomVersions;
    }

    /**
     * Lets the pods above a priority have the nodes that they have not been offered yet.
     *
     * @return the nodes that a pod of this priority may take afterwards
     */
    Predicate<Host> yieldRoom(Draft draft, int priority, Set<Object> roomVersions) {
        Fleet fleet = draft.fleet();
        Predicate<Host> known = host -> roomVersions.contains(host.roomVersion());
        if (!fleet.waiting().mayOutrank(priority)
                || draft.isScratch()
                || fleet.hosts().stream().allMatch(known)) {
            return Placement.ANY_NODE;
        }
        PodQueries.Found stored = queries.pending(priority + 1, null, MAX_AHEAD);
        List<Pod> ahead = Stream.concat(draft.pods().adopt(stored.pods()).stream(), draft.pods().changed().stream())
                .filter(pod -> pod.pending() && pod.spec().rank() > priority)
                .distinct()
                .sorted(Comparator.comparingInt((Pod pod) -> pod.spec().rank()).reversed())
                .toList();
        if (ahead.isEmpty() && !stored.more() && draft.pods().changed().isEmpty()) {
            fleet.setWaiting(fleet.waiting().withHighestPriority(priority));
        }
        PendingFilter filter = new PendingFilter(fleet, known.negate(), draft.now());
        boolean allTried = !stored.more() && ahead.size() <= MAX_AHEAD;
        for (Pod pod : ahead.subList(0, Math.min(ahead.size(), MAX_AHEAD))) {
            if (placement.places(pod) && filter.isWorthTrying(pod)) {
                allTried &= !waitsForPlan(draft, pod);
                filter.noteTried(draft.attempt(Caller.SYSTEM, same -> retry(draft, pod, Placement.ANY_NODE)));
            }
        }
        return allTried ? Placement.ANY_NODE : known;
    }
}
