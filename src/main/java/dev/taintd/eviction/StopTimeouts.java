package dev.taintd.eviction;

import dev.taintd.job.BackgroundJobs;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.store.Store;
import dev.taintd.store.pod.PodQueries;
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

    /** @return whether more are overdue */
    public boolean pass() {
        Store.View view = store.view();
        confirmOnNodesOutOfService(view);
        if (queries.pastStopTimeout(view.now(), 1).pods().isEmpty()) {
            return false;
        }
        return store.writeAlone(draft -> {
            PodQueries.Found overdue = queries.pastStopTimeout(draft.now(), BATCH);
            draft.pods().adopt(overdue.pods()).stream().filter(Pod::live).forEach(pod -> departures.stop(draft, pod));
            return overdue.more();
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
                        .filter(name -> Departures.isOutOfService(draft, name))
                        .forEach(name -> departures.confirmStops(draft, name));
                return nodes;
            });
        }
    }

    @Scheduled(fixedDelay = 250)
    void run() {
        BackgroundJobs.repeatWhile(this::pass);
    }
}
