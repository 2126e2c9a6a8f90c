package dev.taintd.kubernetes.connector;

import dev.taintd.cluster.ClusterFault;
import dev.taintd.json.Json;
import dev.taintd.model.Ref;
import org.jspecify.annotations.Nullable;

record ObjectKey(WatchedKind kind, Ref ref) {

    static ObjectKey node(String name) {
        return new ObjectKey(WatchedKind.Node, Ref.of(name));
    }

    static ObjectKey pod(Ref ref) {
        return new ObjectKey(WatchedKind.Pod, ref);
    }

    ClusterFault fault(@Nullable String node, String detail) {
        return new ClusterFault(kind.name(), ref.namespace(), ref.name(), node, Json.storable(detail, 1000));
    }

    @Override
    public String toString() {
        return kind + " " + ref;
    }
}
