package dev.taintd.node;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Node;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Ref;
import dev.taintd.model.Written;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.Body;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import dev.taintd.web.input.NodeInput;
import java.util.List;
import java.util.function.Function;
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

@RestController
@RequestMapping("/v1/nodes")
class NodeController {

    private final Store store;
    private final NodeService nodes;
    private final NodeView.Source views;

    NodeController(Store store, NodeService nodes, NodeView.Source views) {
        this.store = store;
        this.nodes = nodes;
        this.views = views;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    ResponseEntity<NodeView> register(Call call, Ref collection, @Body(NodeRequest.class) Payload body) {
        NodeRequest request = body.read(in -> NodeInput.node(in, collection));
        Written<Node> written = store.write(call, draft -> nodes.register(draft, request));
        return Responses.written(written, "/v1/nodes", NodeView.plain(written.resource()));
    }

    @GetMapping
    Page<NodeView> list(Caller caller, Paging paging) {
        caller.requireReader();
        Store.View view = store.view();
        return paging.of(view.fleet().nodes(), view.position()).map(found -> views.show(view.fleet(), found));
    }

    @GetMapping("/{name}")
    ResponseEntity<NodeView> get(Caller caller, Ref ref) {
        Fleet fleet = store.view().fleet();
        Node node = nodes.get(fleet, caller, ref.name());
        return Responses.ok(node.meta(), views.show(fleet, List.of(node)).get(0));
    }

    @PutMapping("/{name}")
    ResponseEntity<NodeView> replace(Call call, Ref ref, @Body(NodeRequest.class) Payload body) {
        NodeRequest wanted = body.read(in -> NodeInput.node(in, ref));
        return update(call, ref, stored -> wanted);
    }

    @PatchMapping("/{name}")
    ResponseEntity<NodeView> patch(Call call, Ref ref, @Body(NodeRequest.class) Payload patch) {
        return update(call, ref, stored -> NodePatch.apply(patch, stored, call.caller()));
    }

    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(Call call, Ref ref, @RequestParam(defaultValue = "false") boolean force) {
        store.write(call, draft -> {
            Node node = current(draft, call, ref);
            nodes.delete(draft, node, force);
            return node;
        });
    }

    private ResponseEntity<NodeView> update(Call call, Ref ref, Function<Node, NodeRequest> edit) {
        Node saved = store.write(call, draft -> {
            Node stored = current(draft, call, ref);
            NodeRequest wanted = edit.apply(stored);
            if (call.ifMatch() == null && NodeService.changesTaints(stored, wanted)) {
                throw ProblemType.VERSION_REQUIRED.because(
                        "replacing a list of taints needs If-Match, so that it erases nobody's change; or add and release them singly at /v1/nodes/"
                                + ref.name() + "/taints");
            }
            return nodes.replace(draft, stored, wanted);
        });
        return Responses.ok(saved.meta(), NodeView.plain(saved));
    }

    private Node current(Draft draft, Call call, Ref ref) {
        call.caller().requireTainter();
        Node stored = nodes.get(draft.fleet(), call.caller(), ref.name());
        call.requireCurrent(stored.meta());
        return stored;
    }
}
