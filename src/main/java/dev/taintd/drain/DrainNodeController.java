package dev.taintd.drain;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Ref;
import dev.taintd.web.Body;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.Parameters;
import dev.taintd.web.Payload;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/drains/{name}/nodes")
class DrainNodeController {

    record SkipRequest(@Nullable String reason) {
        static SkipRequest read(Input in) {
            SkipRequest request = new SkipRequest(in.get("reason").optionalText(TaintInput.MAX_REASON_LENGTH));
            in.rejectOthers();
            return request;
        }
    }

    private final DrainNodeService nodes;

    DrainNodeController(DrainNodeService nodes) {
        this.nodes = nodes;
    }

    @Operation(operationId = "listDrainNodes", summary = "List a drain's nodes, and what each waits for")
    @GetMapping
    Page<DrainNode> list(
            Caller caller,
            Ref ref,
            Paging paging,
            @Parameter(description = "Only nodes in these states: Waiting, Draining, Drained, Verifying, Failed, Done.")
                    @RequestParam
                    @Nullable
                    Set<String> state) {
        return nodes.list(caller, ref, Parameters.constants("state", state, DrainPart.State.class), paging);
    }

    @Operation(operationId = "readDrainNode", summary = "Read where one node stands in a drain")
    @GetMapping("/{node}")
    DrainNode get(Caller caller, Ref ref, @Parameter(description = "The node's name.") @PathVariable String node) {
        return nodes.get(caller, ref, node);
    }

    @Operation(
            operationId = "completeDrainNode",
            summary = "Report that the work on a Drained node is over",
            description =
                    "It opens the node again, or starts the drain's `verify`, unless the work `failed`. Repeating it is 200.",
            parameters = @Parameter(name = "If-Match", hidden = true))
    @ApiResponse(responseCode = "409", description = "The node is not Drained yet.")
    @PostMapping("/{node}/complete")
    DrainNode complete(
            Call call,
            Ref ref,
            @Parameter(description = "The node's name.") @PathVariable String node,
            @Body(value = Completion.class, required = false) Payload body) {
        return nodes.complete(call, ref, node, body.readOrEmpty(Completion::read));
    }

    @Operation(
            operationId = "skipDrainNode",
            summary = "Give up on a Waiting or Draining node",
            description = "It opens the node and spares the pods that are still there. Repeating it is 200.",
            parameters = @Parameter(name = "If-Match", hidden = true))
    @ApiResponse(responseCode = "409", description = "The node has been emptied already.")
    @PostMapping("/{node}/skip")
    DrainNode skip(
            Call call,
            Ref ref,
            @Parameter(description = "The node's name.") @PathVariable String node,
            @Body(value = SkipRequest.class, required = false) Payload body) {
        return nodes.skip(call, ref, node, body.readOrEmpty(SkipRequest::read).reason());
    }
}
