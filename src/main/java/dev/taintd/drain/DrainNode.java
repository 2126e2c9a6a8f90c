package dev.taintd.drain;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Ref;
import dev.taintd.model.Repair;
import dev.taintd.model.Verification;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "Where one node stands in a drain.")
record DrainNode(
        String name,
        DrainPart.State state,

        @Schema(description = "Absent for a node that was deleted.") @Nullable
        Instant since,

        @Schema(description = "What `complete` or `skip` said, why it failed, or why it is Draining again.") @Nullable
        String reason,

        @Schema(description = "It is Done, and nobody has worked on it.") @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean skipped,

        @Nullable WaitingFor waitingFor,

        @Schema(description = "While it is closed: the pods that need not leave, such as daemons.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Ref> staying,

        Repair.@Nullable Cause cause,

        @Schema(description = "In a standing drain: when its latest repairs ended, oldest first.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Instant> repairedAt,

        @Nullable Verification verification) {

    /** @param part null for a node that was deleted */
    static DrainNode of(String name, @Nullable DrainPart part) {
        return part == null
                ? new DrainNode(
                        name,
                        DrainPart.State.Done,
                        null,
                        "the node was deleted",
                        false,
                        null,
                        List.of(),
                        null,
                        List.of(),
                        null)
                : of(name, part, null, List.of());
    }

    static DrainNode of(String name, DrainPart part, @Nullable WaitingFor waitingFor, List<Ref> staying) {
        Repair repair = part.repair();
        return new DrainNode(
                name,
                part.state(),
                part.since(),
                part.reason(),
                part.skipped(),
                waitingFor,
                staying,
                repair == null ? null : repair.cause(),
                repair == null ? List.of() : repair.repairedAt(),
                part.verification());
    }
}
