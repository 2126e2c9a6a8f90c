package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.job.BackgroundJob;
import dev.taintd.job.Batches;
import dev.taintd.job.EventDrivenJob;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Times;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.store.pod.PodQueries.DeadlineKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Service;

/** Gives up waiting for stops that no platform has confirmed in time, or that are on a node which is out of service. */
@Service
public class StopTimeouts implements EventDrivenJob {
    private static final int BATCH = 500;

    /** The shortest stop timeout, so looking this often is never late. */
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    private final Store store;
    private final PodQueries queries;
    private final Departures departures;
    private final Batches batches;

    /** The last pod whose stop failed in this round. */
    private DeadlineKey failed = DeadlineKey.START;

    private volatile boolean anyStopping;

    StopTimeouts(Store store, PodQueries queries, Departures departures, Batches batches) {
        this.store = store;
        this.queries = queries;
        this.departures = departures;
        this.batches = batches;
    }

    @Override
    public boolean isWokenBy(Event event) {
        return !anyStopping && PodEvent.EVICTED.is(event) && event.data().contains("\"stopBy\"");
    }

    @Override
    public Duration pass() {
        anyStopping = false;
        Store.View view = store.view();
        List<DeadlineKey> overdue = overdue(view);
        if (!overdue.isEmpty()) {
            failed = batches.attempt(overdue, keys -> store.writeAlone(draft -> stop(draft, keys)), key -> key);
            return AT_ONCE;
        }
        failed = DeadlineKey.START;
        Instant next = queries.nextStopTimeout(view.now());
        anyStopping = next != null;
        return BackgroundJob.until(anyStopping ? Times.earlier(next, view.now().plus(LOOK_EVERY)) : null, view.now());
    }

    /** An out-of-service window starts without any write that could have confirmed its node's stops. */
    private List<DeadlineKey> overdue(Store.View view) {
        List<DeadlineKey> timedOut = queries.pastStopTimeout(view.now(), failed, BATCH);
        List<String> closed = view.fleet()
                .nodes()
                .filter(node -> Departures.isOutOfService(node, view.now()))
                .map(Node::name)
                .toList();
        return !timedOut.isEmpty() || closed.isEmpty() ? timedOut : queries.stoppingOn(closed, failed, BATCH);
    }

    private DeadlineKey stop(Draft draft, List<DeadlineKey> keys) {
        for (Pod pod : draft.pods().withUids(keys.stream().map(DeadlineKey::uid).toList())) {
            Instant stopBy = pod.status().stopBy();
            if (stopBy != null
                    && (!stopBy.isAfter(draft.now())
                            || Departures.isOutOfService(
                                    draft, requireNonNull(pod.status().nodeName())))) {
                departures.stop(draft, pod);
            }
        }
        return failed;
    }
}
