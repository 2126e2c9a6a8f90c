package dev.taintd.node;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.Omits;
import dev.taintd.model.Quantity;
import dev.taintd.rules.Host;
import dev.taintd.rules.Usage;
import dev.taintd.store.fleet.Fleet;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "Node",
        description = "A machine of the fleet.",
        requiredProperties = {"name", "uid", "version"})
@Omits("namespace")
public record NodeView(
        @JsonUnwrapped Node node,

        @Schema(description = "What its pods request, and their number as `pods`. Events leave it out.") @Nullable
        Map<String, String> allocated,

        @Nullable Instant lastHeartbeat,

        @Schema(description = "Why a failed node has no NoExecute taint yet.") @Nullable
        String noExecuteWithheld,

        @Schema(description = Impact.ONLY_IN_ANSWERS) @Nullable
        Impact impact) {

    /** Node health knows the rest. */
    public interface Source {
        List<NodeView> show(Fleet fleet, List<Node> nodes);
    }

    static NodeView of(Node written, Fleet fleet, @Nullable Impact impact) {
        return new NodeView(written, allocated(fleet, written), null, null, impact);
    }

    public static Map<String, String> allocated(Fleet fleet, Node node) {
        Usage usage = fleet.host(node.name()).map(Host::usage).orElse(Usage.NONE);
        Map<String, String> amounts = new TreeMap<>();
        usage.requests().forEach((resource, total) -> amounts.put(resource, Quantity.format(resource, total.capped())));
        amounts.put(Quantity.PODS, Integer.toString(usage.pods()));
        return amounts;
    }
}
