package dev.taintd.node;

import dev.taintd.access.Call;
import dev.taintd.eviction.Impact;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Node;
import dev.taintd.model.Ref;
import dev.taintd.model.Release;
import dev.taintd.model.Syntax;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.web.Body;
import dev.taintd.web.Parameters;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import dev.taintd.web.input.Spelling;
import dev.taintd.web.input.TaintInput;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TaintController {

    private final Store store;
    private final TaintService taints;

    TaintController(Store store, TaintService taints) {
        this.store = store;
        this.taints = taints;
    }

    @PostMapping("/v1/nodes/{name}/taints")
    ResponseEntity<NodeView> add(
            Call call, Ref ref, @RequestParam @Nullable Long maxEvictions, @Body(HoldRequest.class) Payload body) {
        return add(
                call,
                new TaintService.Carrier(ref.name(), null, null, null),
                body.read(TaintInput.NODE::taint),
                maxEvictions);
    }

    @DeleteMapping("/v1/nodes/{name}/taints")
    ResponseEntity<NodeView> release(
            Call call,
            Ref ref,
            @RequestParam String key,
            @RequestParam @Nullable String effect,
            @RequestParam @Nullable String holder,
            @RequestParam(defaultValue = "false") boolean force) {
        return release(
                call,
                new TaintService.Carrier(ref.name(), null, null, null),
                release(TaintInput.NODE, key, effect, holder, force));
    }

    @PostMapping("/v1/taint-changes")
    Impact change(Call call, @Body(TaintChange.class) Payload body) {
        TaintChange change = body.read(TaintChange::read);
        return store.write(call, draft -> taints.change(draft, change));
    }

    @PostMapping("/v1/nodes/{name}/devices/{device}/taints")
    ResponseEntity<NodeView> addToDevice(
            Call call,
            Ref ref,
            @PathVariable String device,
            @RequestParam @Nullable String driver,
            @RequestParam @Nullable String pool,
            @RequestParam @Nullable Long maxEvictions,
            @Body(HoldRequest.class) Payload body) {
        return add(
                call,
                new TaintService.Carrier(ref.name(), device, driver, pool),
                body.read(TaintInput.DEVICE::taint),
                maxEvictions);
    }

    @DeleteMapping("/v1/nodes/{name}/devices/{device}/taints")
    ResponseEntity<NodeView> releaseFromDevice(
            Call call,
            Ref ref,
            @PathVariable String device,
            @RequestParam @Nullable String driver,
            @RequestParam @Nullable String pool,
            @RequestParam String key,
            @RequestParam @Nullable String effect,
            @RequestParam @Nullable String holder,
            @RequestParam(defaultValue = "false") boolean force) {
        return release(
                call,
                new TaintService.Carrier(ref.name(), device, driver, pool),
                release(TaintInput.DEVICE, key, effect, holder, force));
    }

    private ResponseEntity<NodeView> add(
            Call call, TaintService.Carrier carrier, HoldRequest request, @Nullable Long maxEvictions) {
        if (maxEvictions != null) {
            Parameters.within("maxEvictions", maxEvictions, 0, Long.MAX_VALUE);
        }
        return edit(call, carrier, request.taint().key(), draft -> taints.add(draft, carrier, request, maxEvictions));
    }

    private ResponseEntity<NodeView> release(Call call, TaintService.Carrier carrier, Release release) {
        return edit(call, carrier, release.key(), draft -> taints.release(draft, carrier, release));
    }

    private ResponseEntity<NodeView> edit(
            Call call, TaintService.Carrier carrier, String key, Function<Draft, Node> command) {
        call.caller().requireTainter(carrier.node(), key);
        Node node = store.write(call, draft -> {
            call.requireCurrent(draft.fleet().requireNode(carrier.node()).meta());
            return command.apply(draft);
        });
        return Responses.ok(node.meta(), NodeView.plain(node));
    }

    private static Release release(
            TaintInput kind, String key, @Nullable String effect, @Nullable String holder, boolean force) {
        if (holder != null && Hold.isReserved(holder)) {
            throw ProblemException.invalid("/holder", Violation.quote(holder) + " is reserved for taintd's own holds");
        }
        return new Release(
                Parameters.parsed("key", key, Syntax.KEY::checked),
                effect == null
                        ? null
                        : Parameters.parsed("effect", effect, text -> Spelling.constant(text, kind.effects())),
                holder,
                force);
    }
}
