package dev.taintd.taintrule;

import dev.taintd.model.HoldRequest;
import dev.taintd.model.Node;
import dev.taintd.model.ShowsImpact;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the two kinds of rule share. Their holds are ordinary ones, under a holder that names the rule. */
interface TaintRule<T extends TaintRule<T>> extends ShowsImpact<T> {

    HoldRequest taint();

    /** When its taint was last set, from which a time to live counts. */
    @Nullable
    Instant since();

    /** Whether it picks this node or one of its devices. */
    boolean reaches(Node node);

    T withSince(Instant since);
}
