package dev.taintd.workload;

import dev.taintd.admission.Namespace;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.job.BackgroundJob;
import dev.taintd.model.Pod;
import dev.taintd.owner.DaemonSet;
import dev.taintd.owner.Job;
import dev.taintd.owner.PodOwner;
import dev.taintd.owner.PodOwners;
import dev.taintd.store.Feed;
import dev.taintd.store.Store;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.FeedPage;
import dev.taintd.store.feed.Position;
import dev.taintd.store.pod.PodEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which jobs and daemon sets need a look, in turn. It reads the feed to learn whom a change concerns. */
final class ReconcileQueue {
    private static final int MAX_EVENTS = 2000;

    private static final EventFilter OF_CONCERN = EventFilter.ofTypes(Stream.of(
                    Event.NODE_TYPES,
                    Namespace.KIND.eventTypes(),
                    RuntimeClass.KIND.eventTypes(),
                    Job.KIND.eventTypes(),
                    DaemonSet.KIND.eventTypes(),
                    Set.of(PodEvent.EVICTED.type(), PodEvent.DELETED.type(), PodEvent.FINISHED.type()))
            .flatMap(Set::stream)
            .collect(Collectors.toSet()));

    /** @param until when it needs another look although nothing changes; null for never */
    private record Settled(String version, @Nullable Instant until) {}

    private final Feed feed;

    /** By the owner's uid. */
    private final Map<String, Settled> settled = new HashMap<>();

    /** The uids of the others, longest waiting first. */
    private final Set<String> waiting = new LinkedHashSet<>();

    private @Nullable Position cursor;

    ReconcileQueue(Feed feed) {
        this.feed = feed;
    }

    static boolean isOfConcern(Event event) {
        return OF_CONCERN.test(event);
    }

    List<PodOwner> next(Store.View view, int limit) {
        readFeed(view);
        Map<String, PodOwner> owners = new LinkedHashMap<>();
        PodOwners.all(view.fleet()).forEach(owner -> owners.put(owner.meta().uid(), owner));
        settled.keySet().retainAll(owners.keySet());
        waiting.retainAll(owners.keySet());
        owners.forEach((uid, owner) -> {
            Settled last = settled.get(uid);
            if (last == null
                    || !last.version().equals(owner.meta().version())
                    || (last.until() != null && !last.until().isAfter(view.now()))) {
                settled.remove(uid);
                waiting.add(uid);
            }
        });
        return waiting.stream().limit(limit).map(owners::get).toList();
    }

    void settle(PodOwner owner, @Nullable Instant until) {
        waiting.remove(owner.meta().uid());
        settled.put(owner.meta().uid(), new Settled(owner.meta().version(), until));
    }

    /** It has had a turn, and gets its next look after the others. */
    void requeue(PodOwner owner) {
        waiting.remove(owner.meta().uid());
        waiting.add(owner.meta().uid());
    }

    Duration untilNext(Instant now) {
        return waiting.isEmpty()
                ? BackgroundJob.until(
                        settled.values().stream()
                                .map(Settled::until)
                                .filter(Objects::nonNull)
                                .min(Comparator.naturalOrder())
                                .orElse(null),
                        now)
                : BackgroundJob.AT_ONCE;
    }

    /** Looking at every owner is cheaper than reading a flood of events, and the only way after a gap. */
    private void readFeed(Store.View view) {
        FeedPage page = cursor == null || settled.isEmpty() ? null : feed.recent(cursor, OF_CONCERN, MAX_EVENTS);
        if (page == null || page.events().size() == MAX_EVENTS) {
            settled.clear();
            cursor = view.position();
            return;
        }
        cursor = page.cursor();
        // What nodes, namespaces and classes say decides where a daemon's pod belongs.
        if (page.events().stream().anyMatch(event -> !event.isAboutPod() && !Job.KIND.owns(event))) {
            view.fleet()
                    .all(DaemonSet.KIND)
                    .forEach(set -> settled.remove(set.meta().uid()));
        }
        for (Event event : page.events()) {
            Pod pod = event.isAboutPod() && event.data().contains("\"owner\":") ? event.readPod() : null;
            if (pod != null && pod.ownership() != null) {
                PodOwners.find(view.fleet(), pod.namespace(), pod.ownership().owner())
                        .ifPresent(owner -> settled.remove(owner.meta().uid()));
            }
        }
    }
}
