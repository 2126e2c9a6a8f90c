package dev.taintd.taintrule;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Impact;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Omits;
import dev.taintd.model.Requirement;
import dev.taintd.model.Selector;
import dev.taintd.store.fleet.Kind;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Schema(requiredProperties = "taint")
@Omits("namespace")
record NodeTaintRule(
        @JsonUnwrapped Meta meta,

        @Schema(description = "As kubectl spells it. Without one the rule picks no node.") @Nullable
        Selector labelSelector,

        HoldRequest taint,
        @Schema(accessMode = READ_ONLY) @Nullable Instant since,

        @Schema(description = "Only in the answer to a write.", accessMode = READ_ONLY) @Nullable
        Impact impact)
        implements TaintRule<NodeTaintRule> {

    public static final Kind<NodeTaintRule> KIND = Kind.of("NodeTaintRule", NodeTaintRule.class);

    Optional<List<Requirement>> requirements() {
        return Optional.ofNullable(labelSelector).map(Selector::requirements);
    }

    @Override
    public boolean reaches(Node node) {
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
    public NodeTaintRule withImpact(@Nullable Impact newImpact) {
        return new NodeTaintRule(meta, labelSelector, taint, since, newImpact);
    }
}
