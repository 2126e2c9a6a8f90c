package dev.taintd.drain;

import dev.taintd.web.input.Input;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "How the work on a node went.")
public record Completion(
        @Schema(description = "Keeps the node closed, and counts against `maxFailed`.")
        boolean failed,

        @Nullable String reason) {

    static Completion read(Input in) {
        Completion completion = new Completion(
                in.get("failed").flag(false), in.get("reason").optionalText(TaintInput.MAX_REASON_LENGTH));
        in.rejectOthers();
        return completion;
    }
}
