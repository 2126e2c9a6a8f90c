package dev.taintd.eviction;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.web.Body;
import dev.taintd.web.Guarded;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import io.swagger.v3.oas.annotations.Operation;
import java.util.function.Function;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@Guarded
@RestController
@RequestMapping("/v1/eviction-policy")
class EvictionPolicyController {

    private final EvictionPolicyService policies;

    EvictionPolicyController(EvictionPolicyService policies) {

        this.policies = policies;
    }

    @Operation(operationId = "readEvictionPolicy", summary = "Read the brakes")
    @GetMapping
    ResponseEntity<EvictionPolicy> get(Caller caller) {
        return Responses.ok(policies.get(caller, EvictionPolicy.REF));
    }

    @Operation(
            operationId = "replaceEvictionPolicy",
            summary = "Set all the brakes",
            description = "The example is a dry run, because the brakes act on the whole fleet.")
    @PutMapping
    ResponseEntity<EvictionPolicy> replace(Call call, @Body Payload body) {
        return update(call, stored -> body);
    }

    @Operation(
            operationId = "patchEvictionPolicy",
            summary = "Change one brake, such as the pause",
            description = "The example is a dry run, because the brakes act on the whole fleet.")
    @PatchMapping
    ResponseEntity<EvictionPolicy> patch(Call call, @Body Payload patch) {
        return update(call, patch::patch);
    }

    private ResponseEntity<EvictionPolicy> update(Call call, Function<EvictionPolicy, Payload> edit) {
        call.caller().requireOperator("set the brakes");
        return Responses.ok(policies.update(
                call,
                EvictionPolicy.REF,
                stored -> edit.apply(stored).read(in -> policies.read(in, EvictionPolicy.REF))));
    }
}
