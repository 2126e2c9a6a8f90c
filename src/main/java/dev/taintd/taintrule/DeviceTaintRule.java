package dev.taintd.taintrule;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.eviction.Impact;
import dev.taintd.model.Device;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Meta;
import dev.taintd.model.Omits;
import dev.taintd.store.fleet.Kind;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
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

    boolean picks(Device device) {
        return selector != null && device.id().matches(selector.device(), selector.driver(), selector.pool());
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
    public DeviceTaintRule withImpact(Impact newImpact) {
        return new DeviceTaintRule(meta, selector, taint, since, newImpact);
    }
}
