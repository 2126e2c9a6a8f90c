package dev.taintd.kubernetes.translation;

import dev.taintd.model.NodeRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A ResourceSlice: some of one pool's devices.
 *
 * @param node null when its devices belong to no single node
 * @param generation only a pool's highest one is current
 */
public record Slice(
        String name,
        @Nullable String node,
        String driver,
        String pool,
        long generation,
        List<NodeRequest.DeviceRequest> devices) {

    /** Tells those that have the highest generation of their pool. */
    public static Predicate<Slice> currentAmong(List<Slice> slices) {
        Map<List<String>, Long> newest = new HashMap<>();
        slices.forEach(slice -> newest.merge(List.of(slice.driver, slice.pool), slice.generation, Math::max));
        return slice -> slice.generation >= newest.getOrDefault(List.of(slice.driver, slice.pool), 0L);
    }
}
