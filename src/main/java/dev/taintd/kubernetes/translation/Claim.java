package dev.taintd.kubernetes.translation;

import dev.taintd.model.DeviceClaim;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Ref;
import java.util.List;

/**
 * A ResourceClaim or a ResourceClaimTemplate.
 *
 * @param requests each under its name in the claim
 */
public record Claim(Ref ref, List<Request> requests) {

    /** @param allocated the devices that Kubernetes has given it, in a cluster's dump */
    public record Request(DeviceClaim wanted, List<DeviceId> allocated) {}
}
