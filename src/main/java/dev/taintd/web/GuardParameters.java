package dev.taintd.web;

import dev.taintd.access.Call;
import dev.taintd.access.Guards;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.method.HandlerMethod;

/** The query parameters of a {@link Guarded} route. */
public final class GuardParameters {
    /** @param type boolean, long or String */
    public record Parameter(String name, Class<?> type, String description) {}

    private static final List<Parameter> ALL = List.of(
            new Parameter(
                    "maxEvictions", long.class, "Refuse, and change nothing, if more pods than this would be evicted."),
            new Parameter(
                    "maxStranded",
                    long.class,
                    "Refuse, and change nothing, if more victims than this would fit nowhere."),
            new Parameter(
                    "expect",
                    String.class,
                    "The `digest` of a preview. Refuse, and change nothing, if the impact is another by now."),
            new Parameter("relocate", boolean.class, "Say where each victim's replacement would go."),
            new Parameter(
                    "impact",
                    boolean.class,
                    "Answer with the impact even if it is empty. A DELETE that is otherwise 204 is then 200."));

    private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{32}");

    private GuardParameters() {}

    public static List<Parameter> takenBy(HandlerMethod handler) {
        Guarded guarded = handler.hasMethodAnnotation(Guarded.class)
                ? handler.getMethodAnnotation(Guarded.class)
                : handler.getBeanType().getAnnotation(Guarded.class);
        if (guarded == null || !List.of(handler.getMethod().getParameterTypes()).contains(Call.class)) {
            return List.of();
        }
        return ALL.stream()
                .filter(guard ->
                        guarded.only().length == 0 || List.of(guarded.only()).contains(guard.name()))
                .toList();
    }

    static Guards of(HttpServletRequest request) {
        if (request.getQueryString() == null) {
            return Guards.NONE;
        }
        String expect = request.getParameter("expect");
        if (expect != null && !DIGEST.matcher(expect).matches()) {
            throw ProblemType.BAD_PARAMETER.because(
                    "expect: " + Violation.quote(expect) + " is not the digest of an impact");
        }
        return new Guards(
                limit(request, "maxEvictions"),
                limit(request, "maxStranded"),
                expect,
                Parameters.flag("relocate", request.getParameter("relocate")),
                Parameters.flag("impact", request.getParameter("impact")));
    }

    private static @Nullable Long limit(HttpServletRequest request, String name) {
        String value = request.getParameter(name);
        return value == null ? null : Parameters.number(name, value, 0, Long.MAX_VALUE, 0);
    }
}
