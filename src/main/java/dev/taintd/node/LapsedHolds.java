package dev.taintd.node;

import dev.taintd.job.BackgroundJob;
import dev.taintd.model.Node;
import dev.taintd.rules.Holds;
import dev.taintd.store.Store;
import dev.taintd.store.draft.BeforeCommands;
import dev.taintd.store.draft.Draft;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.springframework.stereotype.Component;

/** Releases holds whose time is up. It runs before every turn's commands, so a lapsed hold evicts nobody, even at its very deadline. */
@Component
public class LapsedHolds implements BeforeCommands, BackgroundJob {

    /** The shortest time to live, so looking this often is never late. */
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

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
                    draft, lapsed.stream().map(node -> Holds.lapse(node, now)).toList());
        }
    }

    /** On an idle service nothing else would open a turn. */
    @Override
    public Duration pass() {
        if (store.cachedFleet().noExpiryBefore() == null) {
            return LOOK_EVERY;
        }
        Store.View view = store.view();
        Duration wait = BackgroundJob.until(view.fleet().noExpiryBefore(), view.now());
        if (wait.isZero()) {
            store.writeAlone(Draft::now);
        }
        return Collections.min(List.of(wait, LOOK_EVERY));
    }
}
