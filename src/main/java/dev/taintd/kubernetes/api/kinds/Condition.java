package dev.taintd.kubernetes.api.kinds;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An entry of {@code status.conditions}. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record Condition(String type, String status, @Nullable String lastTransitionTime, String reason, String message) {

    static Condition of(String type, boolean holds, @Nullable Instant since) {
        return new Condition(type, holds ? "True" : "False", since == null ? null : Given.time(since), "", "");
    }

    Condition because(String newReason, String newMessage) {
        return new Condition(type, status, lastTransitionTime, newReason, newMessage);
    }

    Condition unknown() {
        return new Condition(type, "Unknown", lastTransitionTime, reason, message);
    }
}
