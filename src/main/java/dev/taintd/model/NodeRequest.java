package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node as a caller sends it. */
public record NodeRequest(
        @JsonUnwrapped Meta meta,
        boolean unschedulable,
        Map<String, Quantity> capacity,
        List<HoldRequest> taints,
        List<DeviceRequest> devices,
        @Nullable Long heartbeatTimeoutSeconds,
        @Nullable String bootId) {

    public record DeviceRequest(@JsonUnwrapped DeviceId id, List<HoldRequest> taints) {}

    public NodeRequest withTaints(List<HoldRequest> newTaints) {
        return new NodeRequest(meta, unschedulable, capacity, newTaints, devices, heartbeatTimeoutSeconds, bootId);
    }
}
