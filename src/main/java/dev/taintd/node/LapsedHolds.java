package dev.taintd.node;

import dev.taintd.model.Node;
import dev.taintd.rules.Holds;
import dev.taintd.store.Store;
import dev.taintd.store.draft.BeforeCommands;
import dev.taintd.store.draft.Draft;
import java.time.Instant;
import java.util.List;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Releases holds whose time is up. It runs before every turn's commands, so a lapsed hold evicts nobody and wins a tie. */
@Component
class LapsedHolds implements BeforeCommands {

    private final NodeChanges changes;
    private final Store store;

    LapsedHolds(NodeChanges changes, Store store) {
        this.changes = changes;
        this.store = store;
    }

    @Override
    public void run(Draft draft) {
        Instant now = draft.now();
        List<Node> lapsed = draft.fleet().withLapsedHolds(now);
        if (!lapsed.isEmpty()) {
            changes.apply(
                    draft,
                    lapsed.stream()
                            .map(node -> node.withTaints(Holds.lapse(node.taints(), now))
                                    .withDevices(device -> device.withTaints(Holds.lapse(device.taints(), now))))
                            .toList());
        }
    }

    /** On an idle service nothing else would open a turn. */
    @Scheduled(fixedDelay = 200)
    void sweep() {
        Store.View view = store.view();
        if (!view.fleet().withLapsedHolds(view.now()).isEmpty()) {
            store.writeAlone(Draft::now);
        }
    }
}
