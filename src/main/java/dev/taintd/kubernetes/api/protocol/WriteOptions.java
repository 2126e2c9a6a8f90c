package dev.taintd.kubernetes.api.protocol;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.access.Guards;
import dev.taintd.problem.ProblemType;
import dev.taintd.web.RequestArgumentResolver;
import dev.taintd.web.input.Input;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * The terms of a write. They come as query parameters and, for a deletion or an eviction, also as DeleteOptions.
 *
 * @param orphan whether the pods of a deleted controller are to stay
 */
public record WriteOptions(Call call, Preconditions preconditions, boolean orphan) {

    public static WriteOptions of(HttpServletRequest request) {
        return of(request, MissingNode.getInstance());
    }

    public static WriteOptions of(HttpServletRequest request, JsonNode deleteOptions) {
        return Input.read(deleteOptions, in -> {
            List<String> dryRun = new ArrayList<>(in.get("dryRun").list(10, Input::text));
            dryRun.addAll(List.of(requireNonNullElse(request.getParameterValues("dryRun"), new String[0])));
            if (!dryRun.stream().allMatch("All"::equals)) {
                throw ProblemType.BAD_PARAMETER.because("dryRun takes only the value All");
            }
            boolean orphan = in.get("orphanDependents").flag(false)
                    || in.get("propagationPolicy").text().equals("Orphan")
                    || "true".equalsIgnoreCase(request.getParameter("orphanDependents"))
                    || "Orphan".equals(request.getParameter("propagationPolicy"));
            return new WriteOptions(
                    new Call(RequestArgumentResolver.caller(request), !dryRun.isEmpty(), null, Guards.NONE),
                    Preconditions.of(in.get("preconditions")),
                    orphan);
        });
    }
}
