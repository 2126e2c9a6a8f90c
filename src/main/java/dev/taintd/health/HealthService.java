package dev.taintd.health;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Node;
import dev.taintd.node.NodeChanges;
import dev.taintd.store.Store;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import java.util.List;
import org.springframework.stereotype.Service;

@Service
class HealthService {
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
    void heard(Call call, String name, Heartbeat heartbeat) {
        Store.View view = store.view();
        Node node = view.fleet().requireNode(name);
        call.caller().requireCovers(node.meta());
        if (!call.dryRun()) {
            heartbeats.heard(name, view.now());
        }
        if (!heartbeat.appliedTo(node, view.now()).equals(node)) {
            store.write(
                    call,
                    draft -> changes.apply(
                            draft, List.of(heartbeat.appliedTo(draft.fleet().requireNode(name), draft.now()))));
        }
    }

    Page<Zone> zones(Caller caller) {
        caller.requireReader();
        Store.View view = store.view();
        return Paging.page(new Zones(view.fleet(), settings).all(), null, view.position());
    }
}
