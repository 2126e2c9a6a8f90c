package dev.taintd.eviction;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.store.Store;
import dev.taintd.web.Body;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import java.util.function.Function;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/eviction-policy")
class EvictionPolicyController {

    private final Store store;
    private final EvictionPolicyService policies;

    EvictionPolicyController(Store store, EvictionPolicyService policies) {
        this.store = store;
        this.policies = policies;
    }

    @GetMapping
    ResponseEntity<EvictionPolicy> get(Caller caller) {
        EvictionPolicy policy = policies.get(store.view().fleet(), caller, EvictionPolicy.REF);
        return Responses.ok(policy.meta(), policy);
    }

    @PutMapping
    ResponseEntity<EvictionPolicy> replace(Call call, @Body Payload body) {
        return update(call, stored -> body);
    }

    @PatchMapping
    ResponseEntity<EvictionPolicy> patch(Call call, @Body Payload patch) {
        return update(call, patch::patch);
    }

    private ResponseEntity<EvictionPolicy> update(Call call, Function<EvictionPolicy, Payload> edit) {
        call.caller().requireOperator("set the brakes");
        EvictionPolicy saved = store.write(call, draft -> {
            EvictionPolicy stored = EvictionPolicy.of(draft.fleet());
            call.requireCurrent(stored.meta());
            return policies.put(draft, edit.apply(stored).read(in -> policies.read(in, EvictionPolicy.REF)))
                    .resource();
        });
        return Responses.ok(saved.meta(), saved);
    }
}
