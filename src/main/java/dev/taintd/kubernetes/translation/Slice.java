package dev.taintd.kubernetes.translation;

import dev.taintd.model.NodeRequest;
import java.util.List;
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
        List<NodeRequest.DeviceRequest> devices) {}
