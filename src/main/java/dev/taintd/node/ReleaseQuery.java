package dev.taintd.node;

import dev.taintd.model.Hold;
import dev.taintd.model.Release;
import dev.taintd.model.Syntax;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.web.Parameters;
import dev.taintd.web.input.Spelling;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The query string of a DELETE that releases a hold. */
record ReleaseQuery(
        @Parameter(description = "The taint's key.", required = true) @Nullable
        String key,

        @Parameter(description = "Only the taint with this effect; without it, every effect of the key.") @Nullable
        String effect,

        @Parameter(description = "Whose hold to release; by default the caller's.") @Nullable
        String holder,

        @Parameter(
                description = "Release everybody's holds. Operators only.",
                schema = @Schema(type = "boolean", defaultValue = "false"))
        @Nullable
        Boolean force) {
    Release toRelease(TaintInput kind) {
        if (key == null) {
            throw ProblemType.BAD_PARAMETER.because("the parameter key is required");
        }
        if (holder != null && Hold.isReserved(holder)) {
            throw ProblemException.invalid("/holder", Violation.quote(holder) + " is reserved for taintd's own holds");
        }
        return new Release(
                Parameters.parsed("key", key, Syntax.KEY::checked),
                effect == null
                        ? null
                        : Parameters.parsed("effect", effect, text -> Spelling.constant(text, kind.effects())),
                holder,
                Boolean.TRUE.equals(force));
    }
}
