package dev.taintd.cluster;

import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "An object of the cluster that the connector has trouble with.")
public record ClusterFault(
        String kind,
        @Nullable String namespace,
        String name,

        @Schema(description = "The node that cannot become Drained because of it.") @Nullable
        String node,

        String detail) {

    ClusterFault seenBy(Caller reader) {
        return reader.sees(namespace) && (namespace == null || reader.readsFleet())
                ? this
                : new ClusterFault(kind, null, "", node, "it lies in a namespace that this token does not see");
    }

    @Override
    public String toString() {
        return (kind + " " + new Ref(namespace, name)).strip() + ": " + detail;
    }
}
