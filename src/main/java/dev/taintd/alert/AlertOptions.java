package dev.taintd.alert;

import dev.taintd.model.Effect;
import dev.taintd.web.Parameters;
import dev.taintd.web.input.TaintInput;
import org.jspecify.annotations.Nullable;

/** What a receiver's address says about all its alerts. */
record AlertOptions(
        String nodeLabel, @Nullable String taint, @Nullable Long ttlSeconds) {

    AlertOptions {
        if (taint != null) {
            var unused = Parameters.parsed(
                    "taint", taint, (taint.endsWith(":" + Effect.None) ? TaintInput.DEVICE : TaintInput.NODE)::parse);
        }
        if (ttlSeconds != null) {
            Parameters.within("ttlSeconds", ttlSeconds, 1, TaintInput.MAX_SECONDS);
        }
    }
}
