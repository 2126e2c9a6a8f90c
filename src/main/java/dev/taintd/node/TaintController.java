package dev.taintd.node;

import dev.taintd.access.Call;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Impact;
import dev.taintd.model.Ref;
import dev.taintd.web.Body;
import dev.taintd.web.Guarded;
import dev.taintd.web.Payload;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Guarded
@RestController
class TaintController {
    private final TaintService taints;

    TaintController(TaintService taints) {
        this.taints = taints;
    }

    @Operation(
            operationId = "taintNode",
            summary = "Taint a node",
            description = "The body may also be a JSON string as kubectl spells it, `\"key=value:Effect\"`.")
    @ApiResponse(
            responseCode = "409",
            description =
                    "It fails a guard or a taint limit, or would change the holder's value without " + "`overwrite`.")
    @PostMapping("/v1/nodes/{name}/taints")
    ResponseEntity<NodeView> add(Call call, Ref ref, @Body(HoldRequest.class) Payload body) {

        return NodeController.ok(taints.add(call, Carrier.of(ref), body.read(TaintInput.NODE::taint)));
    }

    @Operation(
            operationId = "releaseNodeTaint",
            summary = "Release a hold on a node's taint",
            description = "When the last hold goes, so do the taint's countdowns. A taint that is already gone is 200.")
    @ApiResponse(responseCode = "409", description = "No `holder` is named, and only others hold the taint.")
    @DeleteMapping("/v1/nodes/{name}/taints")
    ResponseEntity<NodeView> release(Call call, Ref ref, @ParameterObject ReleaseQuery query) {
        return NodeController.ok(taints.release(call, Carrier.of(ref), query.toRelease(TaintInput.NODE)));
    }

    @Operation(
            operationId = "changeTaints",
            summary = "Change the taints of many nodes at once",
            description =
                    "Atomic over all its nodes. It answers with the impact on running pods, so `dryRun` is a preview.")
    @ApiResponse(
            responseCode = "409",
            description =
                    "It fails a guard or a taint limit, or would change the holder's value without " + "`overwrite`.")
    @PostMapping("/v1/taint-changes")
    Impact change(Call call, @Body(TaintChange.class) Payload body) {
        return taints.change(call, body.read(TaintChange::read));
    }

    @Operation(
            operationId = "taintDevice",
            summary = "Taint one device",
            description = "Its effect is None, NoSchedule or NoExecute.")
    @ApiResponse(
            responseCode = "409",
            description =
                    "It fails a guard or a taint limit, or would change the holder's value without " + "`overwrite`.")
    @PostMapping("/v1/nodes/{name}/devices/{device}/taints")
    ResponseEntity<NodeView> addToDevice(
            Call call,
            Ref ref,
            @Parameter(description = "The device's name.") @PathVariable String device,
            @Parameter(description = "Tells devices of the same name apart.") @RequestParam @Nullable String driver,
            @Parameter(description = "Tells devices of the same name and driver apart.") @RequestParam @Nullable
                    String pool,
            @Body(HoldRequest.class) Payload body) {
        Carrier carrier = new Carrier(ref.name(), device, driver, pool);
        return NodeController.ok(taints.add(call, carrier, body.read(TaintInput.DEVICE::taint)));
    }

    @Operation(operationId = "releaseDeviceTaint", summary = "Release a hold on a device's taint")
    @ApiResponse(responseCode = "409", description = "No `holder` is named, and only others hold the taint.")
    @DeleteMapping("/v1/nodes/{name}/devices/{device}/taints")
    ResponseEntity<NodeView> releaseFromDevice(
            Call call,
            Ref ref,
            @Parameter(description = "The device's name.") @PathVariable String device,
            @Parameter(description = "Tells devices of the same name apart.") @RequestParam @Nullable String driver,
            @Parameter(description = "Tells devices of the same name and driver apart.") @RequestParam @Nullable
                    String pool,
            @ParameterObject ReleaseQuery query) {
        Carrier carrier = new Carrier(ref.name(), device, driver, pool);
        return NodeController.ok(taints.release(call, carrier, query.toRelease(TaintInput.DEVICE)));
    }
}
