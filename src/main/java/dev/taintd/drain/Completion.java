package dev.taintd.drain;

import dev.taintd.web.input.Input;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "How the work on a node went.")
public record Completion(
        @Schema(description = "Keeps the node closed, and counts against `maxFailed`.")
        boolean failed,

        @Schema(description = "Opens the node without the drain's `verify`.")
        boolean verified,

        @Nullable String reason) {

    static Completion read(Input in) {
        Input verified = in.get("verified");
        Completion completion = new Completion(
                in.get("failed").flag(false),
                verified.flag(false),
                in.get("reason").optionalText(TaintInput.MAX_REASON_LENGTH));
        if (completion.failed && completion.verified) {
            verified.fault("opens the node, and failed keeps it closed: leave one of them out");
        }
        in.rejectOthers();
        return completion;
    }
}
