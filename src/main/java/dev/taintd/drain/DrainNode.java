package dev.taintd.drain;

import dev.taintd.model.DrainPart;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Schema(description = "Where one node stands in a drain.")
public record DrainNode(
        String name,
        DrainPart.State state,

        @Schema(description = "Absent for a node that was deleted.") @Nullable
        Instant since,

        @Schema(description = "What `complete` said, or why it failed.") @Nullable
        String reason,

        @Nullable WaitingFor waitingFor) {

    /** @param part null for a node that was deleted */
    static DrainNode of(String name, @Nullable DrainPart part, @Nullable WaitingFor waitingFor) {
        return part == null
                ? new DrainNode(name, DrainPart.State.Done, null, "the node was deleted", null)
                : new DrainNode(name, part.state(), part.since(), part.reason(), waitingFor);
    }
}
