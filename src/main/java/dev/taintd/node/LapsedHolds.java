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

/**
 * Releases holds whose time is up, before every turn's commands. It takes one turn's share of the nodes, and leaves a
 * hold alone while its renewal may be waiting behind a long turn. An expired hold evicts nobody meanwhile.
 */
@Component
public class LapsedHolds implements BeforeCommands, BackgroundJob {

    /** The shortest time to live, so looking this often is never late. */
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    private static final Duration WHILE_RENEWALS_WAIT = Duration.ofMillis(200);

    private final NodeChanges changes;
    private final Store store;

    LapsedHolds(NodeChanges changes, Store store) {
        this.changes = changes;
        this.store = store;
    }

    @Override
    public void run(Draft draft) {
        Instant cutoff = draft.expiryCutoff();
        List<Node> lapsed = draft.fleet().withLapsedHolds(cutoff);
        if (!lapsed.isEmpty()) {
            changes.apply(
                    draft,
                    lapsed.stream()
                            .limit(draft.limits().nodes())
                            .map(node -> Holds.lapse(node, cutoff))
                            .toList());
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
            return store.writeAlone(
                    draft -> draft.expiryCutoff().isBefore(draft.now()) ? WHILE_RENEWALS_WAIT : AT_ONCE);
        }
        return Collections.min(List.of(wait, LOOK_EVERY));
    }
}
