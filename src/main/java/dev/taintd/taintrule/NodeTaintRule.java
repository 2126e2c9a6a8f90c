package dev.taintd.taintrule;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.eviction.Impact;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Selector;
import dev.taintd.store.fleet.Kind;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** @param impact only in the answer to a write */
public record NodeTaintRule(
        @JsonUnwrapped Meta meta,
        @Nullable Selector labelSelector,
        HoldRequest taint,
        @Nullable Instant since,
        @Nullable Impact impact)
        implements TaintRule<NodeTaintRule> {

    public static final Kind<NodeTaintRule> KIND = Kind.of("NodeTaintRule", NodeTaintRule.class);

    boolean picks(Node node) {
        return labelSelector != null && labelSelector.matches(node.meta().labels());
    }

    @Override
    public NodeTaintRule withMeta(Meta newMeta) {
        return new NodeTaintRule(newMeta, labelSelector, taint, since, impact);
    }

    @Override
    public NodeTaintRule withSince(Instant newSince) {
        return new NodeTaintRule(meta, labelSelector, taint, newSince, impact);
    }

    @Override
    public NodeTaintRule withImpact(Impact newImpact) {
        return new NodeTaintRule(meta, labelSelector, taint, since, newImpact);
    }
}
