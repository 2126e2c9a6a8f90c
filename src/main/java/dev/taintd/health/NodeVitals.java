package dev.taintd.health;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Node;
import dev.taintd.node.NodeView;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Adds to a node, on reading, when it was last heard and why its NoExecute taint is withheld. */
@Component
class NodeVitals implements NodeView.Source {

    private final HeartbeatTable heartbeats;
    private final HealthSettings settings;

    NodeVitals(HeartbeatTable heartbeats, HealthSettings settings) {
        this.heartbeats = heartbeats;
        this.settings = settings;
    }

    @Override
    public List<NodeView> show(Fleet fleet, List<Node> nodes) {
        List<String> reporting = nodes.stream()
                .filter(node -> node.conditions() != null)
                .map(Node::name)
                .toList();
        Map<String, Instant> heard = reporting.isEmpty() ? Map.of() : heartbeats.lastHeard(reporting);
        Zones zones = nodes.stream().anyMatch(Node::awaitsNoExecute) ? new Zones(fleet, settings) : null;
        return nodes.stream()
                .map(node -> new NodeView(
                        node,
                        NodeView.allocated(fleet, node),
                        ofThisNode(heard.get(node.name()), node),
                        zones != null && node.awaitsNoExecute() ? zones.whyWithheld(node) : null,
                        null))
                .toList();
    }

    /** An earlier node may have had the same name. */
    private static @Nullable Instant ofThisNode(@Nullable Instant heard, Node node) {
        return heard == null || heard.isBefore(requireNonNull(node.meta().createdAt())) ? null : heard;
    }
}
