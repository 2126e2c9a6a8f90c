package dev.taintd.health;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Node;
import dev.taintd.node.NodeChanges;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Service;

@Service
public class HealthService {

    public record Report(String node, Heartbeat heartbeat) {}

    private final Store store;
    private final HeartbeatTable heartbeats;
    private final NodeChanges changes;
    private final HealthSettings settings;

    HealthService(Store store, HeartbeatTable heartbeats, NodeChanges changes, HealthSettings settings) {
        this.store = store;
        this.heartbeats = heartbeats;
        this.changes = changes;
        this.settings = settings;
    }

    /** Only a heartbeat that changes the node's conditions enters the write lane. */
    void heard(Call call, Report report) {
        Store.View view = store.view();
        reporter(call.caller(), view.fleet(), report);
        if (!noteHeard(call, view, List.of(report))) {
            store.write(call, draft -> apply(draft, report));
        }
    }

    /**
     * Notes that these nodes are alive, without waiting for the lane. It passes over those that the caller may not report.
     *
     * @return false if one of them was passed over or changes its node, and so needs {@link #apply}
     */
    public boolean noteHeard(Call call, Store.View view, List<Report> reports) {
        Set<String> alive = new HashSet<>();
        boolean nothingNew = true;
        for (Report report : reports) {
            try {
                Node node = reporter(call.caller(), view.fleet(), report);
                alive.add(node.name());
                nothingNew &= report.heartbeat().appliedTo(node, view.now()).equals(node);
            } catch (ProblemException refused) {
                nothingNew = false;
            }
        }
        if (!call.dryRun() && !alive.isEmpty()) {
            heartbeats.heard(alive, view.now());
        }
        return nothingNew;
    }

    public Node apply(Draft draft, Report report) {
        changes.apply(
                draft,
                List.of(report.heartbeat().appliedTo(reporter(draft.caller(), draft.fleet(), report), draft.now())));
        return draft.fleet().requireNode(report.node());
    }

    private static Node reporter(Caller caller, Fleet fleet, Report report) {
        caller.requireNodeAgent(report.node());
        Node node = fleet.requireNode(report.node());
        caller.requireCovers(node.meta());
        return node;
    }

    Page<Zone> zones(Caller caller) {
        caller.requireReader();
        Store.View view = store.view();
        return Paging.page(new Zones(view.fleet(), settings).all(), null, view.position());
    }
}
