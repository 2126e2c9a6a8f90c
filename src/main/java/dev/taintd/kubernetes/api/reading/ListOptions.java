package dev.taintd.kubernetes.api.reading;

import dev.taintd.problem.ProblemType;
import dev.taintd.web.Parameters;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a list or a watch, besides its selectors.
 *
 * @param version 0 for whatever is there now
 * @param exact whether a list must be of that very version, and not just no older
 * @param initialEvents whether a watch opens with ADDED for every object
 * @param marksInitialEnd whether a bookmark follows those
 * @param timeout null for a watch that stays open
 */
record ListOptions(
        long version,
        boolean exact,
        long limit,
        @Nullable ContinueToken resumed,
        boolean initialEvents,
        boolean marksInitialEnd,
        boolean bookmarks,
        @Nullable Duration timeout) {

    static ListOptions of(HttpServletRequest request) {
        long version = number(request, "resourceVersion", Long.MAX_VALUE);
        long limit = number(request, "limit", Long.MAX_VALUE);
        long timeout = number(request, "timeoutSeconds", Integer.MAX_VALUE);
        String token = text(request, "continue");
        String match = text(request, "resourceVersionMatch");
        boolean statesInitial = text(request, "sendInitialEvents") != null;
        boolean asksInitial = flag(request, "sendInitialEvents");
        if (match != null && !match.equals("NotOlderThan") && !(match.equals("Exact") && version > 0)) {
            throw ProblemType.INVALID.because("resourceVersionMatch is NotOlderThan, or Exact with a resourceVersion");
        }
        if (statesInitial && !(flag(request, "watch") && "NotOlderThan".equals(match))) {
            throw ProblemType.INVALID.because(
                    "sendInitialEvents requires watch=true and resourceVersionMatch=NotOlderThan");
        }
        return new ListOptions(
                version,
                "Exact".equals(match),
                limit == 0 ? Long.MAX_VALUE : limit,
                token == null ? null : Parameters.parsed("continue", token, ContinueToken::parse),
                statesInitial ? asksInitial : version == 0,
                asksInitial,
                flag(request, "allowWatchBookmarks"),
                timeout == 0 ? null : Duration.ofSeconds(timeout));
    }

    /** As Kubernetes reads one: clients send true, True and 1. */
    static boolean flag(HttpServletRequest request, String name) {
        String value = request.getParameter(name);
        return value != null && !value.equals("0") && !value.equalsIgnoreCase("false");
    }

    private static long number(HttpServletRequest request, String name, long most) {
        return Parameters.number(name, text(request, name), 0, most, 0);
    }

    private static @Nullable String text(HttpServletRequest request, String name) {
        String value = request.getParameter(name);
        return value == null || value.isEmpty() ? null : value;
    }
}
