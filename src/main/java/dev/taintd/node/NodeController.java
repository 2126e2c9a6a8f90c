package dev.taintd.node;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Ref;
import dev.taintd.model.WithImpact;
import dev.taintd.model.Written;
import dev.taintd.web.Body;
import dev.taintd.web.Guarded;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import dev.taintd.web.input.NodeInput;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Guarded
@RestController
@RequestMapping("/v1/nodes")
class NodeController {
    private final NodeService nodes;

    NodeController(NodeService nodes) {
        this.nodes = nodes;
    }

    @Operation(
            operationId = "registerNode",
            summary = "Register a node",
            description =
                    "A known name is 409, unless it brings a `bootId`: the first is adopted, the same a retry, another a reboot.")
    @ApiResponse(
            responseCode = "200",
            description = "The node was known, and brought a `bootId` or repeated the request of its `uid`.")
    @ApiResponse(responseCode = "409", description = "The name is taken.")
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    ResponseEntity<NodeView> register(Call call, @Body(NodeRequest.class) Payload body) {
        WithImpact<Written<Node>> outcome = nodes.register(call, body.read(NodeInput::registration));
        return Responses.written(
                outcome.result(), "/v1/nodes", nodes.answer(outcome.result().resource(), outcome.impactIfAny()));
    }

    @Operation(operationId = "listNodes", summary = "List nodes")
    @GetMapping
    Page<NodeView> list(
            Caller caller,
            Paging paging,
            @Parameter(description = "True keeps the nodes that have daemon pods at most, and false the others.")
                    @RequestParam
                    @Nullable
                    Boolean idle) {
        return nodes.list(caller, idle, paging);
    }

    @Operation(operationId = "readNode", summary = "Read a node")
    @GetMapping("/{name}")
    ResponseEntity<NodeView> get(Caller caller, Ref ref) {
        return ok(nodes.get(caller, ref.name()));
    }

    @Operation(
            operationId = "replaceNode",
            summary = "Replace a node",
            description = "A change to `taints` needs `If-Match`, and adds and releases only the caller's holds.")
    @ApiResponse(responseCode = "428", description = "The list of taints changes, and `If-Match` is missing.")
    @PutMapping("/{name}")
    ResponseEntity<NodeView> replace(Call call, Ref ref, @Body(NodeRequest.class) Payload body) {
        NodeRequest wanted = body.read(in -> NodeInput.node(in, ref));
        return ok(nodes.update(call, ref.name(), stored -> wanted));
    }

    @Operation(
            operationId = "patchNode",
            summary = "Patch a node",
            description = "A change to `taints` needs `If-Match`, and adds and releases only the caller's holds.")
    @ApiResponse(responseCode = "428", description = "The list of taints changes, and `If-Match` is missing.")
    @PatchMapping("/{name}")
    ResponseEntity<NodeView> patch(Call call, Ref ref, @Body(NodeRequest.class) Payload patch) {
        return ok(nodes.update(call, ref.name(), stored -> NodePatch.apply(patch, stored, call.caller())));
    }

    @Operation(
            operationId = "deleteNode",
            summary = "Delete a node and evict its pods",
            description = "The example is a dry run, because the tour still needs the node.")
    @ApiResponse(
            responseCode = "409",
            description = "Evictions are paused, the node has bound pods, and `force` is not set.")
    @ApiResponse(responseCode = "200", description = Responses.DELETED_WITH_IMPACT)
    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    ResponseEntity<Impact> delete(
            Call call,
            Ref ref,
            @Parameter(description = "Delete it even though evictions are paused.")
                    @RequestParam(defaultValue = "false")
                    boolean force) {
        return Responses.deleted(call, nodes.delete(call, ref.name(), force));
    }

    static ResponseEntity<NodeView> ok(NodeView view) {
        return Responses.ok(view.node().meta(), view);
    }
}
