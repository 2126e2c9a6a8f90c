package dev.taintd.health;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Node;
import dev.taintd.model.Ref;
import dev.taintd.node.NodeChanges;
import dev.taintd.store.Store;
import dev.taintd.web.Body;
import dev.taintd.web.Page;
import dev.taintd.web.Payload;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class HealthController {

    private final Store store;
    private final HeartbeatTable heartbeats;
    private final NodeChanges changes;
    private final HealthSettings settings;

    HealthController(Store store, HeartbeatTable heartbeats, NodeChanges changes, HealthSettings settings) {
        this.store = store;
        this.heartbeats = heartbeats;
        this.changes = changes;
        this.settings = settings;
    }

    @PostMapping("/v1/nodes/{name}/heartbeat")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void beat(Call call, Ref ref, @Body(Heartbeat.class) Payload body) {
        call.caller().requireNodeAgent(ref.name());
        Heartbeat heartbeat = body.readOrEmpty(Heartbeat::read);
        Store.View view = store.view();
        Node node = view.fleet().requireNode(ref.name());
        call.caller().requireCovers(node.meta());
        if (!call.dryRun()) {
            heartbeats.heard(node.name(), view.now());
        }
        if (!heartbeat.appliedTo(node, view.now()).equals(node)) {
            store.write(
                    call,
                    draft -> changes.apply(
                            draft, List.of(heartbeat.appliedTo(draft.fleet().requireNode(ref.name()), draft.now()))));
        }
    }

    @GetMapping("/v1/zones")
    Page<Zone> zones(Caller caller) {
        caller.requireReader();
        Store.View view = store.view();
        return new Page<>(
                new Zones(view.fleet(), settings).all(), null, view.position().cursor());
    }
}
