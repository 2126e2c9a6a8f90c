package dev.taintd.cluster;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "Cluster",
        description = "How the connector to a Kubernetes cluster is doing.",
        requiredProperties = {"mode", "connected"})
public record ClusterStatus(
        @Schema(description = "`off`, `observe` or `act`.", type = "string")
        ClusterSettings.Mode mode,

        @Schema(description = "A replica has read the whole cluster, and is watching it.")
        boolean connected,

        @Schema(description = "taintd has every change that it heard of before this time.") @Nullable
        Instant lastSyncedAt,

        @Schema(description = "Why it is not connected.") @Nullable
        String lastError,

        @Schema(description = "Up to 100 objects of which taintd has no current copy.")
        List<ClusterFault> untranslated,

        @Schema(
                description =
                        "Up to 100 evictions and changes to nodes that the cluster refuses. They are tried again.")
        List<ClusterFault> refused) {

    /** What keeps the connector from emptying this node. */
    public Optional<String> obstacleOn(String node) {
        if (mode != ClusterSettings.Mode.ACT) {
            return Optional.of(ClusterSettings.inactionIn(mode));
        }
        if (!connected) {
            return Optional.of("the cluster is not connected" + (lastError == null ? "" : ": " + lastError));
        }
        Function<List<ClusterFault>, Optional<ClusterFault>> first = faults ->
                faults.stream().filter(fault -> node.equals(fault.node())).findFirst();
        return first.apply(untranslated)
                .map(fault -> "taintd cannot read " + fault)
                .or(() -> first.apply(refused).map(fault -> "the cluster refuses " + fault));
    }
}
