package dev.taintd.taintrule;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Device;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Impact;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Omits;
import dev.taintd.model.Requirement;
import dev.taintd.store.fleet.Kind;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(requiredProperties = "taint")
@Omits("namespace")
public record DeviceTaintRule(
        @JsonUnwrapped Meta meta,

        @Schema(description = "`{}` picks every device, and no selector none.") @Nullable
        DeviceSelector selector,

        HoldRequest taint,
        @Schema(accessMode = READ_ONLY) @Nullable Instant since,

        @Schema(description = "Only in the answer to a write.", accessMode = READ_ONLY) @Nullable
        Impact impact)
        implements TaintRule<DeviceTaintRule> {

    /** Every field that is given must match. */
    public record DeviceSelector(
            @Nullable String driver,
            @Nullable String pool,
            @Nullable String device) {}

    public static final Kind<DeviceTaintRule> KIND = Kind.of("DeviceTaintRule", DeviceTaintRule.class);

    /** A device's identity as labels, so that its rules are found like a node's. */
    static Map<String, String> labelsOf(Device device) {
        return Map.of(
                "driver",
                device.id().driver(),
                "pool",
                device.id().pool(),
                "device",
                device.id().name());
    }

    Optional<List<Requirement>> requirements() {
        return Optional.ofNullable(selector)
                .map(given -> Stream.of(
                                Optional.ofNullable(given.driver()).map(driver -> Requirement.in("driver", driver)),
                                Optional.ofNullable(given.pool()).map(pool -> Requirement.in("pool", pool)),
                                Optional.ofNullable(given.device()).map(device -> Requirement.in("device", device)))
                        .flatMap(Optional::stream)
                        .toList());
    }

    @Override
    public boolean reaches(Node node) {
        return selector != null
                && node.devices().stream()
                        .anyMatch(device -> device.id().matches(selector.device(), selector.driver(), selector.pool()));
    }

    @Override
    public DeviceTaintRule withMeta(Meta newMeta) {
        return new DeviceTaintRule(newMeta, selector, taint, since, impact);
    }

    @Override
    public DeviceTaintRule withSince(Instant newSince) {
        return new DeviceTaintRule(meta, selector, taint, newSince, impact);
    }

    @Override
    public DeviceTaintRule withImpact(@Nullable Impact newImpact) {
        return new DeviceTaintRule(meta, selector, taint, since, newImpact);
    }
}
