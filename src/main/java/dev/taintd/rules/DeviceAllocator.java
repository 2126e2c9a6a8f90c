package dev.taintd.rules;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Allocation;
import dev.taintd.model.Device;
import dev.taintd.model.DeviceClaim;
import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives each claim its devices. Claims with different tolerations compete for the same ones, so this is a bipartite
 * matching: a claim may take a device from another that can do with a different one.
 */
public final class DeviceAllocator {

    private final List<DeviceClaim> claims;
    private final List<List<Device>> candidates = new ArrayList<>();
    private final Map<DeviceId, Integer> claimOf = new LinkedHashMap<>();

    private DeviceAllocator(List<DeviceClaim> claims) {
        this.claims = claims;
    }

    /** Only devices whose taints the claim tolerates. Null when there are too few. */
    static @Nullable List<Allocation> allocate(PodSpec spec, List<Device> free, Instant now) {
        return match(
                spec,
                free,
                now,
                (claim, device) ->
                        untolerated(spec, claim, device, now).isEmpty() && !evictsTooSoon(spec, claim, device, now));
    }

    /** For a pod that already runs: tolerated devices if there are enough, and any free ones otherwise. */
    public static @Nullable List<Allocation> assume(PodSpec spec, List<Device> free, Instant now) {
        List<Allocation> tolerated = allocate(spec, free, now);
        return tolerated != null ? tolerated : match(spec, free, now, (claim, device) -> true);
    }

    /** The taints that keep this claim off this device. Eviction chooses among the same tolerations by the same match. */
    static List<Taint> untolerated(PodSpec spec, DeviceClaim claim, Device device, Instant now) {
        if (device.taints().isEmpty()) {
            return List.of();
        }
        return device.taints().stream()
                .filter(held -> held.taint().effect().blocksPlacement() && Judge.faces(spec, held, now))
                .map(HeldTaint::taint)
                .filter(taint -> Matching.forDevice(claim.tolerations(), taint) == null)
                .toList();
    }

    static boolean evictsTooSoon(PodSpec spec, DeviceClaim claim, Device device, Instant now) {
        return spec.expectedRunSeconds() != null
                && Countdowns.onDevice(claim.tolerations(), device, List.of(), now).stream()
                        .anyMatch(countdown -> Judge.cutsShort(spec, countdown, now));
    }

    private static @Nullable List<Allocation> match(
            PodSpec spec, List<Device> free, Instant now, BiPredicate<DeviceClaim, Device> usable) {
        DeviceAllocator allocator = new DeviceAllocator(spec.deviceClaims());
        for (DeviceClaim claim : spec.deviceClaims()) {
            List<Device> lasting = new ArrayList<>();
            List<Device> evicting = new ArrayList<>();
            for (Device device : free) {
                if (device.id().driver().equals(claim.driver()) && usable.test(claim, device)) {
                    boolean lasts = device.taints().isEmpty()
                            || Countdowns.onDevice(claim.tolerations(), device, List.of(), now)
                                    .isEmpty();
                    (lasts ? lasting : evicting).add(device);
                }
            }
            lasting.addAll(evicting);
            allocator.candidates.add(lasting);
        }
        return allocator.serveAll();
    }

    private @Nullable List<Allocation> serveAll() {
        for (int claim = 0; claim < claims.size(); claim++) {
            for (int served = 0; served < claims.get(claim).count(); served++) {
                if (!serve(claim, new boolean[claims.size()])) {
                    return null;
                }
            }
        }
        List<Allocation> allocations = new ArrayList<>();
        claimOf.forEach((device, claim) ->
                allocations.add(new Allocation(claims.get(claim).name(), device)));
        return List.copyOf(allocations);
    }

    /** Finds the claim one more device. */
    private boolean serve(int claim, boolean[] asked) {
        asked[claim] = true;
        for (Device device : candidates.get(claim)) {
            if (claimOf.putIfAbsent(device.id(), claim) == null) {
                return true;
            }
        }
        for (Device device : candidates.get(claim)) {
            int rival = requireNonNull(claimOf.get(device.id()));
            if (!asked[rival] && serve(rival, asked)) {
                claimOf.put(device.id(), claim);
                return true;
            }
        }
        return false;
    }
}
