package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(description = "A node as a caller sends it.")
@Omits("namespace")
public record NodeRequest(
        @JsonUnwrapped Meta meta,

        @Schema(description = "Adds or releases the caller's hold on `node.kubernetes.io/unschedulable:NoSchedule`.")
        boolean unschedulable,

        @Schema(description = "Quantities such as `500m` or `64Gi`. With none, the node takes any request.")
        Map<String, Quantity> capacity,

        List<HoldRequest> taints,
        List<DeviceRequest> devices,

        @Schema(description = "With it the node is monitored, and tainted when it falls silent.") @Nullable
        Long heartbeatTimeoutSeconds,

        @Schema(
                description =
                        "The first is adopted. Registering again with another is a reboot, which evicts the pods.")
        @Nullable
        String bootId,

        @Schema(description = "Its IP addresses and host names. An update that leaves them out keeps them.") @Nullable
        List<String> addresses) {

    public NodeRequest(
            Meta meta,
            boolean unschedulable,
            Map<String, Quantity> capacity,
            List<HoldRequest> taints,
            List<DeviceRequest> devices,
            @Nullable Long heartbeatTimeoutSeconds,
            @Nullable String bootId) {
        this(meta, unschedulable, capacity, taints, devices, heartbeatTimeoutSeconds, bootId, null);
    }

    public record DeviceRequest(@JsonUnwrapped DeviceId id, List<HoldRequest> taints) {}

    public NodeRequest withTaints(List<HoldRequest> newTaints) {
        return new NodeRequest(
                meta, unschedulable, capacity, newTaints, devices, heartbeatTimeoutSeconds, bootId, addresses);
    }

    public NodeRequest withMeta(Meta newMeta) {
        return new NodeRequest(
                newMeta, unschedulable, capacity, taints, devices, heartbeatTimeoutSeconds, bootId, addresses);
    }

    public NodeRequest withBoot(@Nullable String newBootId, @Nullable List<String> newAddresses) {
        return new NodeRequest(
                meta, unschedulable, capacity, taints, devices, heartbeatTimeoutSeconds, newBootId, newAddresses);
    }
}
