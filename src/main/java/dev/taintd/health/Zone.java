package dev.taintd.health;

import dev.taintd.model.Node;
import java.util.Map;

/**
 * @param name region/zone, from the nodes' labels; nodes without them share the empty name
 * @param nodesPerSecond how fast its failed nodes get their NoExecute taint
 */
record Zone(String name, State state, int nodes, int unhealthy, double nodesPerSecond) {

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
