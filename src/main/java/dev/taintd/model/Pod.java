package dev.taintd.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "PodInEvent",
        description = "A pod as an event left it.",
        requiredProperties = {"name", "namespace", "uid", "version"})
public record Pod(
        @JsonUnwrapped Meta meta,
        @JsonUnwrapped PodSpec spec,
        @JsonUnwrapped PodStatus status,
        @JsonUnwrapped @Nullable Ownership ownership)
        implements Resource<Pod> {

    public String uid() {
        return meta.uid();
    }

    public String namespace() {
        return requireNonNull(meta.namespace());
    }

    /** Pending, bound or still stopping: it keeps its name. */
    public boolean live() {
        return status.endedAt() == null;
    }

    /** As disruption budgets count it. */
    public boolean healthy() {
        return bound() && status.available();
    }

    /** It is due and no brake holds it, so its source may end it at any moment. */
    public boolean handedOver() {
        return status.heldBy() == HeldBy.Source;
    }

    public boolean mirrored() {
        return spec.mirrored();
    }

    public boolean pending() {
        return status.phase() == Phase.Pending;
    }

    public boolean bound() {
        return status.phase() == Phase.Bound;
    }

    /** The node whose room it takes up, if any. */
    public @Nullable String occupiedNode() {
        return live() ? status.nodeName() : null;
    }

    /** The group that it is evicted with, if any. */
    public @Nullable Ref group() {
        return spec.evictedAlone() ? null : gang();
    }

    /** The group that it is placed with, if any. */
    public @Nullable Ref gang() {
        return spec.group() == null ? null : new Ref(namespace(), spec.group());
    }

    @Override
    public Pod withMeta(Meta newMeta) {
        return new Pod(newMeta, spec, status, ownership);
    }

    public Pod withSpec(PodSpec newSpec) {
        return new Pod(meta, newSpec, status, ownership);
    }

    public Pod withStatus(PodStatus newStatus) {
        return new Pod(meta, spec, newStatus, ownership);
    }
}
