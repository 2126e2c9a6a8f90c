package dev.taintd.batch;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.health.HealthService;
import dev.taintd.health.Heartbeat;
import dev.taintd.model.Exit;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Omits;
import dev.taintd.model.PodRequest;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.PodInput;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shape of the body, for the API document. {@link Batch} reads it item by item. */
@Schema(description = "Up to 5,000 items in all. The lists are carried out in this order.")
record BatchRequest(List<NewNode> nodes, List<NodeHeartbeat> heartbeats, List<Finish> finishes, List<NewPod> pods) {

    @Schema(name = "BatchNode", requiredProperties = "name")
    @Omits("namespace")
    record NewNode(@JsonUnwrapped NodeRequest node) {}

    @Schema(name = "BatchHeartbeat", requiredProperties = "node")
    record NodeHeartbeat(String node, @JsonUnwrapped Heartbeat heartbeat) {
        static NodeHeartbeat read(Input in) {
            return new NodeHeartbeat(in.get("node").required().text(Syntax.NAME), Heartbeat.read(in));
        }

        HealthService.Report report() {
            return new HealthService.Report(node, heartbeat);
        }
    }

    @Schema(
            name = "BatchFinish",
            requiredProperties = {"namespace", "name"})
    record Finish(
            String namespace,
            String name,

            @Schema(description = "Only if the name still means this pod; otherwise 412.") @Nullable
            String uid,

            @JsonUnwrapped Exit exit) {
        static Finish read(Input in) {
            // An empty uid is a slip, and must not finish whichever pod has the name now.
            Input uid = in.get("uid");
            return new Finish(
                    namespaceOf(in),
                    in.get("name").required().text(Syntax.NAME),
                    uid.written() ? uid.required().text(Syntax.UID) : null,
                    PodInput.exit(in));
        }

        Ref ref() {
            return new Ref(namespace, name);
        }
    }

    @Schema(
            name = "BatchPod",
            requiredProperties = {"namespace", "name"})
    record NewPod(
            @JsonUnwrapped PodRequest pod,

            @Schema(description = "Bind to `nodeName` only if the pod may run there.")
            boolean ifSchedulable) {
        static NewPod read(Input in) {
            boolean ifSchedulable = in.get("ifSchedulable").flag(false);
            return new NewPod(PodInput.submission(in, new Ref(namespaceOf(in), "")), ifSchedulable);
        }
    }

    private static String namespaceOf(Input in) {
        return in.get("namespace").required().text(Syntax.NAMESPACE);
    }
}
