package dev.taintd.node;

import dev.taintd.access.Caller;
import dev.taintd.model.Effect;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.Parameters;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class HoldListController {

    private final TaintService taints;

    HoldListController(TaintService taints) {
        this.taints = taints;
    }

    @Operation(
            operationId = "listHolds",
            summary = "List the fleet's taints, one entry for each hold",
            description = "With `olderThanSeconds` it finds the forgotten ones.")
    @GetMapping("/v1/taints")
    Page<ListedHold> list(
            Caller caller,
            Paging paging,
            @Parameter(description = "Only taints with these keys.") @RequestParam @Nullable Set<String> key,
            @Parameter(description = "Only taints with these effects.") @RequestParam @Nullable Set<String> effect,
            @Parameter(description = "Only holds of these holders.") @RequestParam @Nullable Set<String> holder,
            @Parameter(description = "Only holds at least this old.") @RequestParam(defaultValue = "0")
                    long olderThanSeconds) {
        caller.requireReader();
        Parameters.within("olderThanSeconds", olderThanSeconds, 0, Long.MAX_VALUE);
        Set<Effect> effects = Parameters.constants("effect", effect, Effect.class);
        return taints.holds(
                paging,
                listed -> (key == null || key.contains(listed.key()))
                        && (effects.isEmpty() || effects.contains(listed.effect()))
                        && (holder == null || holder.contains(listed.hold().holder()))
                        && listed.ageSeconds() >= olderThanSeconds);
    }
}
