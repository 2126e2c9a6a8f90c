package dev.taintd.eviction;

import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.store.BackgroundJobs;
import dev.taintd.store.Fleet;
import dev.taintd.store.PodQueries;
import dev.taintd.store.Store;
import java.time.Instant;
import java.util.List;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** Gives up waiting for stops that no platform has confirmed in time. */
@Service
public class StopTimeouts {

    private static final int BATCH = 500;

    private final Store store;
    private final PodQueries queries;
    private final Departures departures;

    StopTimeouts(Store store, PodQueries queries, Departures departures) {
        this.store = store;
        this.queries = queries;
        this.departures = departures;
    }

    /** @return how many pods it released */
    public int pass() {
        Store.View view = store.view();
        confirmOnNodesOutOfService(view);
        if (queries.pastStopTimeout(view.now(), 1).isEmpty()) {
            return 0;
        }
        return store.writeAlone(draft -> {
            List<Pod> overdue = draft.pods().adopt(queries.pastStopTimeout(draft.now(), BATCH));
            overdue.stream().filter(Pod::live).forEach(pod -> departures.stop(draft, pod));
            return overdue.size();
        });
    }

    /** A window starts without any write that could have done this. */
    private void confirmOnNodesOutOfService(Store.View view) {
        List<String> closed = view.fleet()
                .nodes()
                .filter(node -> Departures.isOutOfService(node, view.now()))
                .map(Node::name)
                .toList();
        List<String> nodes = closed.isEmpty() ? closed : queries.withStoppingPods(closed);
        if (!nodes.isEmpty()) {
            store.writeAlone(draft -> {
                nodes.stream()
                        .filter(name -> isOutOfService(draft.fleet(), name, draft.now()))
                        .forEach(name -> departures.confirmStops(draft, name));
                return nodes;
            });
        }
    }

    private static boolean isOutOfService(Fleet fleet, String name, Instant now) {
        return fleet.node(name)
                .filter(node -> Departures.isOutOfService(node, now))
                .isPresent();
    }

    @Scheduled(fixedDelay = 250)
    void run() {
        BackgroundJobs.repeatWhile(() -> pass() == BATCH);
    }
}
