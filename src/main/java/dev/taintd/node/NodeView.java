package dev.taintd.node;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.Omits;
import dev.taintd.model.WithImpact;
import dev.taintd.store.fleet.Fleet;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "Node",
        description = "A machine of the fleet.",
        requiredProperties = {"name", "uid", "version"})
@Omits("namespace")
public record NodeView(
        @JsonUnwrapped Node node,
        @Nullable Instant lastHeartbeat,

        @Schema(description = "Why a failed node has no NoExecute taint yet.") @Nullable
        String noExecuteWithheld,

        @Schema(description = Impact.ONLY_IN_ANSWERS) @Nullable
        Impact impact) {

    /** Node health knows the rest. */
    public interface Source {
        List<NodeView> show(Fleet fleet, List<Node> nodes);
    }

    static NodeView of(WithImpact<Node> written) {
        return new NodeView(written.result(), null, null, written.impactIfAny());
    }
}
