package dev.taintd.pod;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.model.Phase;
import dev.taintd.model.Ref;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.Parameters;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PodListController {
    record PodQuery(
            @Parameter(description = "Only pods on these nodes.") @Nullable
            Set<String> nodeName,

            @Parameter(description = "Only pods in these phases: Pending, Bound, Evicted, Finished.") @Nullable
            Set<String> phase,

            @Parameter(description = "True gives the platform's list of what to kill.") @Nullable
            Boolean stopping) {}

    private final PodCalls calls;

    PodListController(PodCalls calls) {
        this.calls = calls;
    }

    @Operation(operationId = "listPodsInNamespace", summary = "List a namespace's pods")
    @GetMapping("/v1/namespaces/{namespace}/pods")
    Page<PodView> listInNamespace(
            Caller caller,
            Ref collection,
            Paging paging,
            @ParameterObject PodQuery query,
            @ParameterObject PodCalls.Lookup lookup) {
        return list(caller, collection, paging, query, lookup);
    }

    @Operation(operationId = "listPods", summary = "List the pods of all namespaces")
    @GetMapping("/v1/pods")
    Page<PodView> list(
            Caller caller,
            Ref collection,
            Paging paging,
            @ParameterObject PodQuery query,
            @ParameterObject PodCalls.Lookup lookup) {
        Set<Phase> phases = Parameters.constants("phase", query.phase(), Phase.class);
        PodFilter filter = PodFilter.visibleTo(caller, collection.namespace())
                .onNodes(query.nodeName())
                .inPhases(phases)
                .stopping(query.stopping())
                .labelled(paging.selector().requirements());
        return calls.byName(caller, filter, lookup, paging);
    }

    @Operation(operationId = "listEvictions", summary = "List the pods that are counting down, soonest first")
    @GetMapping("/v1/evictions")
    Page<PodView> evictions(
            Caller caller,
            Paging paging,
            @Parameter(description = "Only pods on these nodes.") @RequestParam @Nullable Set<String> nodeName,
            @Parameter(description = "Only pods of this namespace.") @RequestParam @Nullable Set<String> namespace,
            @Parameter(description = "True gives those past their deadline, which a brake holds; false the others.")
                    @RequestParam
                    @Nullable
                    Boolean due,
            @ParameterObject PodCalls.Lookup lookup) {
        PodFilter filter = PodFilter.visibleTo(caller, requireNonNullElse(namespace, Set.<String>of()))
                .onNodes(nodeName)
                .labelled(paging.selector().requirements());
        return calls.byDeadline(caller, filter, due, lookup, paging);
    }
}
