package dev.taintd.node;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Node;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node as the API shows it, with what is worked out on reading.
 *
 * @param noExecuteWithheld why a failed node has no NoExecute taint yet
 */
public record NodeView(
        @JsonUnwrapped Node node,
        @Nullable Instant lastHeartbeat,
        @Nullable String noExecuteWithheld) {

    /** Node health knows the rest. */
    public interface Source {
        List<NodeView> show(Fleet fleet, List<Node> nodes);
    }

    static NodeView plain(Node node) {
        return new NodeView(node, null, null);
    }
}
