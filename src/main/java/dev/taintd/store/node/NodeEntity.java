package dev.taintd.store.node;

import static java.util.Objects.requireNonNull;

import dev.taintd.json.Json;
import dev.taintd.model.Conditions;
import dev.taintd.model.Device;
import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.RawJson;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;

/** A node without its taints, which are {@link HoldEntity holds}. */
@Entity
@Immutable
@Table(name = "node")
class NodeEntity {

    @Id
    private String name;

    private String uid;
    private long version;
    private Instant createdAt;

    @Column(columnDefinition = "json")
    private String labels;

    @Column(columnDefinition = "json")
    private String annotations;

    @Column(columnDefinition = "json")
    private @Nullable String manifest;

    @Column(columnDefinition = "json")
    private String capacity;

    @Column(columnDefinition = "text[]")
    private String[] devices;

    private @Nullable Long heartbeatTimeoutSeconds;
    private @Nullable String bootId;

    @Enumerated(EnumType.STRING)
    private Conditions.@Nullable State state;

    private @Nullable Instant stateSince;
    private boolean memoryPressure;
    private boolean diskPressure;
    private boolean pidPressure;
    private boolean networkUnavailable;

    @Column(columnDefinition = "json")
    private String recentFailures;

    @Column(columnDefinition = "json")
    private String drains;

    @Column(columnDefinition = "json")
    private String imports;

    @Column(columnDefinition = "json")
    private String addresses;

    private @Nullable String requestDigest;

    protected NodeEntity() {}

    String name() {
        return name;
    }

    /** @param holds its live ones, in their order */
    Node toNode(List<HoldEntity> holds) {
        Map<Optional<DeviceId>, List<HoldEntity>> byDevice =
                holds.stream().collect(Collectors.groupingBy(hold -> Optional.ofNullable(hold.device())));
        Function<Optional<DeviceId>, List<HeldTaint>> taints =
                device -> HoldEntity.toTaints(byDevice.getOrDefault(device, List.of()));
        return new Node(
                new Meta(
                        name,
                        null,
                        uid,
                        Long.toString(version),
                        createdAt,
                        Json.MAPPER.readValue(labels, new TypeReference<>() {}),
                        Json.MAPPER.readValue(annotations, new TypeReference<>() {}),
                        manifest == null ? null : new RawJson(manifest),
                        Json.MAPPER.readValue(imports, new TypeReference<>() {}),
                        requestDigest),
                Json.MAPPER.readValue(capacity, new TypeReference<>() {}),
                taints.apply(Optional.empty()),
                Stream.of(devices)
                        .map(DeviceId::parse)
                        .map(id -> new Device(id, taints.apply(Optional.of(id))))
                        .toList(),
                heartbeatTimeoutSeconds,
                bootId,
                Json.MAPPER.readValue(addresses, new TypeReference<>() {}),
                state == null
                        ? null
                        : new Conditions(
                                state,
                                requireNonNull(stateSince),
                                memoryPressure,
                                diskPressure,
                                pidPressure,
                                networkUnavailable,
                                Json.MAPPER.readValue(recentFailures, new TypeReference<>() {})),
                Json.MAPPER.readValue(drains, new TypeReference<>() {}));
    }
}
