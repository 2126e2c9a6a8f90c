package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(description = "Why a node is in a standing drain.")
public record Repair(
        Cause cause,

        @Schema(description = "The boot in which it joined.") @Nullable
        String bootId,

        @Schema(description = "A hold that came by this time does not make it join again.")
        Instant coveredUntil,

        @Schema(description = "When its latest repairs ended, oldest first.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Instant> repairedAt) {

    /** How many repairs a node remembers. */
    public static final int MAX_REMEMBERED = 20;

    @Schema(name = "RepairCause", description = "The hold that made a node join. It may have gone since.")
    public record Cause(
            String key,
            String holder,
            @Nullable String reason,
            @Nullable DeviceId device,
            Instant time) {}

    /** @param earlier the node's last repair in this drain, if any */
    public static Repair of(Cause cause, Node node, @Nullable Repair earlier) {
        return new Repair(cause, node.bootId(), cause.time(), earlier == null ? List.of() : earlier.repairedAt);
    }

    Repair covering(Instant now) {
        return new Repair(cause, bootId, now, repairedAt);
    }

    Repair finished(Instant now) {
        return new Repair(
                cause,
                bootId,
                coveredUntil,
                Stream.concat(repairedAt.stream(), Stream.of(now))
                        .skip(Math.max(0, repairedAt.size() + 1 - MAX_REMEMBERED))
                        .toList());
    }
}
