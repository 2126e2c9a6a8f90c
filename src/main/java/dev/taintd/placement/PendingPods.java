package dev.taintd.placement;

import dev.taintd.access.Caller;
import dev.taintd.model.Phase;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.Feed;
import dev.taintd.store.feed.Signal;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.store.pod.StoredPod;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/**
 * Tries pending pods again when something that could help them has changed. They are sifted outside the write lane,
 * and only against the nodes that changed, so thousands that fit nowhere slow nobody down.
 */
@Service
public class PendingPods {

    private static final int PAGE = 500;

    /** How many waiting pods get to go before a newcomer that outran the background pass. */
    private static final int AHEAD_OF_NEWCOMER = 20;

    /** A pass is followed by a rest of this many times its length, which bounds its share of the machine. */
    private static final int REST_FACTOR = 3;

    private static final Duration MAX_REST = Duration.ofMillis(500);

    private final Store store;
    private final PodQueries queries;
    private final Placement placement;
    private final Signal opening;

    /** Every pod that was pending at the end of the last pass had been tried on these. */
    private Set<Host> tried = Set.of();

    private volatile boolean passDue = true;
    private final AtomicInteger highestWaiting = new AtomicInteger(Integer.MAX_VALUE);

    PendingPods(Store store, PodQueries queries, Placement placement, Feed feed) {
        this.store = store;
        this.queries = queries;
        this.placement = placement;
        this.opening = feed.signalOn(event -> {
            boolean helps = event.type().startsWith(Event.NODE_PREFIX)
                    || PodEvent.isDeparture(event)
                    || PodEvent.CREATED.is(event);
            passDue = passDue || helps;
            return helps;
        });
    }

    /** Places a new pod or stores it as pending. Room that has just come free goes to more important pods first. */
    public Pod submit(Draft draft, Pod submitted) {
        Pod pod = submitted.withMeta(submitted.meta().identified());
        int priority = pod.spec().rank();
        if (passDue && highestWaiting.get() > priority && placement.places(pod.spec()) && !draft.isScratch()) {
            placeAll(
                    draft,
                    queries.pending(priority + 1, null, AHEAD_OF_NEWCOMER).pods());
        }
        return placement.place(draft, pod).orElseGet(() -> {
            draft.afterCommit(() -> highestWaiting.accumulateAndGet(priority, Math::max));
            return draft.save(pod, PodEvent.CREATED);
        });
    }

    /** @return how many pods it bound */
    public synchronized int pass() {
        List<StoredPod> first = placement.places(PodSpec.EMPTY)
                ? queries.pending(Integer.MIN_VALUE, null, 1).pods()
                : List.of();
        highestWaiting.set(
                first.isEmpty() ? Integer.MIN_VALUE : first.get(0).pod().spec().rank());
        if (first.isEmpty()) {
            tried = Set.of();
            return 0;
        }
        Store.View view = store.view();
        List<Host> changed = view.fleet().hosts().stream()
                .filter(host -> !tried.contains(host))
                .toList();
        IdentityHashMap<PodSpec, Boolean> hopeful = new IdentityHashMap<>();
        int bound = 0;
        PodQueries.Found page = changed.isEmpty() ? null : queries.pending(Integer.MIN_VALUE, null, PAGE);
        while (page != null) {
            List<StoredPod> worthTrying = page.pods().stream()
                    .filter(row ->
                            hopeful.computeIfAbsent(row.pod().spec(), spec -> hasHope(spec, changed, view.now())))
                    .toList();
            if (!worthTrying.isEmpty()) {
                Attempt attempt = store.writeAlone(draft -> placeAll(draft, worthTrying));
                attempt.hopeless().forEach(spec -> hopeful.put(spec, false));
                bound += attempt.bound();
            }
            page = page.more() ? queries.pending(Integer.MIN_VALUE, page.last(), PAGE) : null;
        }
        tried = new HashSet<>(view.fleet().hosts());
        return bound;
    }

    @Scheduled(fixedDelay = 20)
    void run() {
        if (!opening.await(Duration.ofSeconds(1))) {
            return;
        }
        long began = System.nanoTime();
        try {
            pass();
            passDue = opening.isRaised();
        } catch (RuntimeException failed) {
            opening.raise();
            throw failed;
        }
        new Signal().await(Duration.ofNanos(Math.min(MAX_REST.toNanos(), REST_FACTOR * (System.nanoTime() - began))));
    }

    private boolean hasHope(PodSpec spec, List<Host> hosts, Instant now) {
        Judge judge = new Judge(spec, now);
        return placement.places(spec)
                && hosts.stream().anyMatch(host -> judge.fits(host) || Preemption.mayHelp(judge, host));
    }

    private record Attempt(int bound, List<PodSpec> hopeless) {}

    /** The pods may have been read before this turn, so they are read again. */
    private Attempt placeAll(Draft draft, List<StoredPod> waiting) {
        draft.pods().fetchUids(waiting.stream().map(row -> row.pod().uid()).toList());
        Set<PodSpec> hopeless = Collections.newSetFromMap(new IdentityHashMap<>());
        int bound = 0;
        for (StoredPod row : waiting) {
            Pod pod = draft.pods()
                    .latest(row.pod())
                    .filter(latest -> latest.status().phase() == Phase.Pending)
                    .orElse(null);
            if (pod == null || hopeless.contains(pod.spec())) {
                continue;
            }
            if (draft.attempt(Caller.SYSTEM, same -> placement.place(same, pod)).isPresent()) {
                bound++;
            } else {
                hopeless.add(pod.spec());
            }
        }
        return new Attempt(bound, List.copyOf(hopeless));
    }
}
