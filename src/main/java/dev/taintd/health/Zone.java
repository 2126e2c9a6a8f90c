package dev.taintd.health;

import dev.taintd.model.Node;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;

record Zone(
        @Schema(description = "`region/zone`, from the nodes' topology labels.")
        String name,

        State state,
        int nodes,
        int unhealthy,

        @Schema(description = "How fast its failed nodes get their NoExecute taint.")
        double nodesPerSecond) {

    enum State {
        Normal,
        PartialDisruption,
        FullDisruption
    }

    static String of(Node node) {
        Map<String, String> labels = node.meta().labels();
        String region = label(labels, "region");
        String zone = label(labels, "zone");
        return region.isEmpty() ? zone : region + "/" + zone;
    }

    private static String label(Map<String, String> labels, String level) {
        return labels.getOrDefault(
                "failure-domain.beta.kubernetes.io/" + level,
                labels.getOrDefault("topology.kubernetes.io/" + level, ""));
    }
}
