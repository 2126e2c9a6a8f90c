package dev.taintd.web;

import dev.taintd.model.Impact;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.rules.Verdict;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A refusal as the API document describes it, and as an item of a batch carries it. */
@Schema(description = "A refusal (RFC 9457). Some types add further members.")
public record Problem(
        @Schema(description = "Stable, such as `urn:taintd:problem:invalid`.")
        String type,

        String title,
        int status,
        String detail,
        String instance,

        @Schema(description = "As in the header `X-Request-Id`, and in taintd's log.") @Nullable
        String requestId,

        @Nullable List<Violation> errors,

        @Schema(description = "Of a write that a guard has refused.") @Nullable
        Impact impact,

        @Schema(description = "Why the pod may not run on that node.") @Nullable
        Verdict verdict,

        @Schema(description = "Who holds a taint that the caller does not.") @Nullable
        List<String> holders) {

    private static final int MAX_ERRORS = 10;

    /** For one of many in an answer, so it lists only its first errors. */
    public static Problem brief(ProblemException refusal, HttpServletRequest request) {
        ProblemType type = refusal.type();
        return new Problem(
                type.urn(),
                type.title(),
                type.status(),
                refusal.detail(),
                request.getRequestURI(),
                RequestIdFilter.idOf(request),
                refusal.faults().isEmpty()
                        ? null
                        : refusal.faults().stream().limit(MAX_ERRORS).toList(),
                null,
                refusal.extensions().get("verdict") instanceof Verdict verdict ? verdict : null,
                null);
    }
}
