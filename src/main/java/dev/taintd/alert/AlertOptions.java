package dev.taintd.alert;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Effect;
import dev.taintd.model.Syntax;
import dev.taintd.problem.ProblemType;
import dev.taintd.web.Parameters;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a receiver's address says about all its alerts. */
record AlertOptions(
        @Parameter(
                description = "The label that has the node's name or address. A port is left out.",
                schema = @Schema(defaultValue = "node"))
        String nodeLabel,

        @Parameter(
                description = "The label that picks a device. `none` taints the whole node.",
                schema = @Schema(defaultValue = "device"))
        String deviceLabel,

        @Parameter(description = "Goes before that label's value, as `gpu-` does before `0`.")
        String devicePrefix,

        @Parameter(
                description = "For alerts without the label `taint`, as `key=value:Effect`. It may be repeated.",
                schema = @Schema(implementation = String.class))
        List<String> taint,

        @Parameter(description = "These drains begin no node while an alert fires. It then needs no node and no taint.")
        List<String> pauseDrain,

        @Parameter(
                description =
                        "Ends a hold or pause whose resolution is lost. Make it longer than the sender's repeat interval.")
        @Nullable
        Long ttlSeconds) {

    static final String NO_DEVICE = "none";

    private static final int MAX_REPEATS = 16;

    AlertOptions {
        nodeLabel = requireNonNullElse(nodeLabel, "node");
        deviceLabel = requireNonNullElse(deviceLabel, "device");
        devicePrefix = requireNonNullElse(devicePrefix, "");
        taint = requireNonNullElse(taint, List.of());
        pauseDrain = requireNonNullElse(pauseDrain, List.of());
    }

    void validate() {
        if (Math.max(taint.size(), pauseDrain.size()) > MAX_REPEATS) {
            throw ProblemType.BAD_PARAMETER.because(
                    "taint and pauseDrain may each be given " + MAX_REPEATS + " times at most");
        }
        taint.forEach(one -> Parameters.parsed(
                "taint", one, (one.endsWith(":" + Effect.None) ? TaintInput.DEVICE : TaintInput.NODE)::parse));
        pauseDrain.forEach(name -> Parameters.parsed("pauseDrain", name, Syntax.NAME::checked));
        if (ttlSeconds != null) {
            Parameters.within("ttlSeconds", ttlSeconds, 1, TaintInput.MAX_SECONDS);
        }
    }
}
