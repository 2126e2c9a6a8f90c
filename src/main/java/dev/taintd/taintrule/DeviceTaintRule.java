package dev.taintd.taintrule;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.eviction.Impact;
import dev.taintd.model.Device;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Meta;
import dev.taintd.store.fleet.Kind;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * @param selector null picks no device, and an empty one every device
 * @param impact only in the answer to a write
 */
public record DeviceTaintRule(
        @JsonUnwrapped Meta meta,
        @Nullable DeviceSelector selector,
        HoldRequest taint,
        @Nullable Instant since,
        @Nullable Impact impact)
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
