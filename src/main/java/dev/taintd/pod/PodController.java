package dev.taintd.pod;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Exit;
import dev.taintd.model.PodRequest;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.web.Body;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.PodInput;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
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
@RequestMapping("/v1/namespaces/{namespace}/pods")
class PodController {
    @Schema(requiredProperties = "nodeName")
    record Binding(String nodeName) {
        static Binding read(Input in) {
            Binding binding = new Binding(in.get("nodeName").required().text(Syntax.NAME));
            in.rejectOthers();
            return binding;
        }
    }

    record EvictionRequest(
            @Schema(description = "Kept in the pod's `disruption.message`.") @Nullable
            String reason) {
        static EvictionRequest read(Input in) {
            EvictionRequest request = new EvictionRequest(in.get("reason").optionalText(TaintInput.MAX_REASON_LENGTH));
            in.rejectOthers();
            return request;
        }
    }

    private final PodCalls calls;
    private final PodService pods;

    PodController(PodCalls calls, PodService pods) {
        this.calls = calls;
        this.pods = pods;
    }

    @Operation(
            operationId = "createPod",
            summary = "Submit a pod, or record one that runs",
            description = "Without `nodeName` taintd places it, or keeps it Pending until it fits. With `nodeName` it "
                    + "states a fact, whatever the node's taints and room, unless `ifSchedulable` asks permission.")
    @ApiResponse(responseCode = "200", description = Responses.REPEATED)
    @ApiResponse(
            responseCode = "409",
            description =
                    "A live pod has this name, the `uid` was used for another request, or `ifSchedulable` is set and the pod may not run there.")
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    ResponseEntity<PodView> create(
            Call call,
            Ref collection,
            @Parameter(description = "Bind to `nodeName` only if the pod may run there, and otherwise store nothing.")
                    @RequestParam(defaultValue = "false")
                    boolean ifSchedulable,
            @Body(PodRequest.class) Payload body,
            HttpServletRequest http) {
        PodCalls.Created created =
                calls.create(call, body.read(in -> PodInput.submission(in, collection)), ifSchedulable);
        return Responses.written(created.written(), http.getRequestURI(), created.view());
    }

    @Operation(operationId = "readPod", summary = "Read the newest pod of a name")
    @GetMapping("/{name}")
    ResponseEntity<PodView> get(Caller caller, Ref ref, @ParameterObject PodCalls.Pinned pinned) {
        return ok(calls.get(caller, ref, pinned));
    }

    @Operation(
            operationId = "replacePod",
            summary = "Replace a pod's labels and tolerations",
            description = "Tolerations may be added and their seconds changed. Those that admission added stay.")
    @PutMapping("/{name}")
    ResponseEntity<PodView> replace(
            Call call, Ref ref, @ParameterObject PodCalls.Pinned pinned, @Body(PodRequest.class) Payload body) {
        PodRequest wanted = body.read(in -> PodInput.update(in, ref));
        return ok(calls.change(call, ref, pinned, (draft, pod) -> pods.update(draft, pod, wanted)));
    }

    @Operation(
            operationId = "patchPod",
            summary = "Add tolerations or change their seconds",
            description = "The deadline moves with them; a countdown keeps its start.")
    @PatchMapping("/{name}")
    ResponseEntity<PodView> patch(
            Call call, Ref ref, @ParameterObject PodCalls.Pinned pinned, @Body(PodRequest.class) Payload patch) {
        return ok(calls.change(
                call,
                ref,
                pinned,
                (draft, pod) -> pods.update(draft, pod, patch.patch(pod).read(in -> PodInput.update(in, pod.ref())))));
    }

    @Operation(
            operationId = "deletePod",
            summary = "Delete a pod's record",
            description = "The example is a dry run, because the tour still needs the pod.")
    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(Call call, Ref ref, @ParameterObject PodCalls.Pinned pinned) {
        calls.change(call, ref, pinned, pods::delete);
    }

    @Operation(operationId = "bindPod", summary = "Bind a pending pod to a node")
    @ApiResponse(responseCode = "409", description = "The pod may not run there; the problem carries the verdict.")
    @PostMapping("/{name}/binding")
    ResponseEntity<PodView> bind(
            Call call, Ref ref, @ParameterObject PodCalls.Pinned pinned, @Body(Binding.class) Payload body) {
        Binding binding = body.read(Binding::read);
        return ok(calls.change(call, ref, pinned, (draft, pod) -> pods.bind(draft, pod, binding.nodeName())));
    }

    @Operation(
            operationId = "finishPod",
            summary = "Report that a pod no longer runs",
            description = "Frees its capacity and ends its countdowns. An evicted pod stays Evicted.")
    @PostMapping("/{name}/finish")
    ResponseEntity<PodView> finish(
            Call call,
            Ref ref,
            @ParameterObject PodCalls.Pinned pinned,
            @Body(value = Exit.class, required = false) Payload body) {
        Exit exit = body.readOrEmpty(PodInput::exit);
        return ok(calls.change(call, ref, pinned, (draft, pod) -> pods.finish(draft, pod, exit)));
    }

    @Operation(operationId = "evictPod", summary = "Evict a pod if its disruption budgets allow")
    @ApiResponse(responseCode = "429", description = "A disruption budget has no room; the problem names it.")
    @PostMapping("/{name}/eviction")
    ResponseEntity<PodView> evict(
            Call call,
            Ref ref,
            @ParameterObject PodCalls.Pinned pinned,
            @Body(value = EvictionRequest.class, required = false) Payload body) {
        EvictionRequest request = body.readOrEmpty(EvictionRequest::read);
        return ok(calls.change(call, ref, pinned, (draft, pod) -> pods.evict(draft, pod, request.reason())));
    }

    private static ResponseEntity<PodView> ok(PodView view) {
        return Responses.ok(view.pod().meta(), view);
    }
}
