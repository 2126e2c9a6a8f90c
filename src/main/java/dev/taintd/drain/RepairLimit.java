package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Repair;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Schema(
        description = "A node that joins after this many repairs within that time is emptied, and then Failed.",
        requiredProperties = {"count", "withinSeconds"})
record RepairLimit(int count, long withinSeconds) {

    static @Nullable RepairLimit read(Input in) {
        if (!in.written()) {
            return null;
        }
        RepairLimit limit = new RepairLimit(
                requireNonNullElse(in.get("count").required().integer(1, Repair.MAX_REMEMBERED), 1),
                requireNonNullElse(in.get("withinSeconds").required().number(1, TaintInput.MAX_SECONDS), 1L));
        in.rejectOthers();
        return limit;
    }

    boolean isExceededBy(Repair repair) {
        Instant from = repair.cause().time().minusSeconds(withinSeconds);
        return repair.repairedAt().stream().filter(from::isBefore).count() >= count;
    }
}
