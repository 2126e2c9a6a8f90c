package dev.taintd.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.jspecify.annotations.Nullable;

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
        return bound() && status.ready();
    }

    /** A copy of a cluster's pod, which that cluster places. */
    public boolean mirrored() {
        return !meta.imports().isEmpty() && meta.imports().get(0).mirrored();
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

    /** The group that it goes with, if any. */
    public @Nullable Ref group() {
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
