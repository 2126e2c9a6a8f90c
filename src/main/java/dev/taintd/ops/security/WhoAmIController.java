package dev.taintd.ops.security;

import dev.taintd.access.Caller;
import dev.taintd.model.Selector;
import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class WhoAmIController {
    record Identity(
            String name,
            List<String> roles,
            Set<String> namespaces,
            Set<String> taintKeys,
            @Nullable Selector nodes) {}

    @Operation(operationId = "whoAmI", summary = "Read the caller's name, roles and limits")
    @GetMapping("/v1/whoami")
    Identity whoAmI(Caller caller) {
        return new Identity(
                caller.name(),
                caller.roleNames(),
                new TreeSet<>(caller.namespaces()),
                new TreeSet<>(caller.taintKeys()),
                caller.nodes());
    }
}
