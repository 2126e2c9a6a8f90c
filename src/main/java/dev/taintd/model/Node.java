package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param capacity empty for a node that takes any request
 * @param conditions null unless the node is monitored
 */
public record Node(
        @JsonUnwrapped Meta meta,
        Map<String, Quantity> capacity,
        List<HeldTaint> taints,
        List<Device> devices,
        @Nullable Long heartbeatTimeoutSeconds,
        @Nullable String bootId,

        @Schema(description = "Its IP addresses and host names.") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<String> addresses,

        @Nullable Conditions conditions,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<DrainPart> drains)
        implements Resource<Node> {

    public static Node named(String name) {
        return new Node(Meta.of(Ref.of(name)), Map.of(), List.of(), List.of(), null, null, List.of(), null, List.of());
    }

    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public boolean unschedulable() {
        return HeldTaint.find(taints, WellKnown.CORDON).isPresent();
    }

    /** Whether the cluster connector keeps it in step with a real node. */
    public boolean mirrored() {
        return meta.importBy(Hold.CLUSTER).isPresent();
    }

    public Optional<Device> device(DeviceId id) {
        return devices.stream().filter(device -> device.id().equals(id)).findFirst();
    }

    /** Its devices of this name, narrowed by driver and pool where those are given. */
    public List<Device> devices(String name, @Nullable String driver, @Nullable String pool) {
        return devices.stream()
                .filter(device -> device.id().matches(name, driver, pool))
                .toList();
    }

    public Optional<HeldTaint> taintBehind(Countdown countdown) {
        DeviceId device = countdown.device();
        return HeldTaint.find(
                device == null ? taints : device(device).map(Device::taints).orElse(List.of()), countdown.taint());
    }

    /** Its own taints, then those of its devices. */
    public Stream<HeldTaint> allTaints() {
        return Stream.concat(taints.stream(), devices.stream().flatMap(device -> device.taints().stream()));
    }

    /** On itself or on a device, in force or planned. */
    public boolean hasNoExecute() {
        return allTaints().anyMatch(held -> held.taint().effect() == Effect.NoExecute);
    }

    /** Whether node health has failed it, and has not let its pods go yet. */
    public boolean awaitsNoExecute() {
        return conditions != null && conditions.failed() && !emptiedByHealth();
    }

    public boolean emptiedByHealth() {
        return taints.stream()
                .anyMatch(held -> held.taint().effect() == Effect.NoExecute
                        && held.holdOf(Hold.SYSTEM).isPresent());
    }

    /** When its next hold lapses; null if none does. */
    public @Nullable Instant nextExpiry() {
        return allTaints()
                .flatMap(held -> held.holds().stream())
                .map(Hold::expiresAt)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    @Override
    public Node withMeta(Meta newMeta) {
        return new Node(
                newMeta, capacity, taints, devices, heartbeatTimeoutSeconds, bootId, addresses, conditions, drains);
    }

    public Node withTaints(List<HeldTaint> newTaints) {
        return new Node(
                meta, capacity, newTaints, devices, heartbeatTimeoutSeconds, bootId, addresses, conditions, drains);
    }

    public Node withDevices(UnaryOperator<Device> change) {
        return new Node(
                meta,
                capacity,
                taints,
                devices.stream().map(change).toList(),
                heartbeatTimeoutSeconds,
                bootId,
                addresses,
                conditions,
                drains);
    }

    public Node withConditions(@Nullable Conditions newConditions) {
        return new Node(
                meta, capacity, taints, devices, heartbeatTimeoutSeconds, bootId, addresses, newConditions, drains);
    }

    public Node withDrains(List<DrainPart> newDrains) {
        return new Node(
                meta, capacity, taints, devices, heartbeatTimeoutSeconds, bootId, addresses, conditions, newDrains);
    }

    /** With this part in place of the one that it has in the same drain. */
    public Node withPart(DrainPart part) {
        return withDrains(Stream.concat(
                        drains.stream().filter(other -> !other.drain().equals(part.drain())), Stream.of(part))
                .sorted(Comparator.comparing(DrainPart::drain))
                .toList());
    }
}
