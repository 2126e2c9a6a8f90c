package dev.taintd.ops.security;

import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.rules.TokenBucket;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Logs each refusal in one line, a 401 or 403 as a warning. It leaves out the headers and the query, where a token could be. */
@Component
@Order(BrowserHeadersFilter.ORDER - 1)
@SuppressWarnings("serial")
class RefusalLogFilter extends HttpFilter {

    /** Each level has an allowance of its own, so that a flood of typos hides no refused token. */
    static final class Lines {

        private static final double PER_SECOND = 2;
        private static final double BURST = 20;
        private static final int MAX_LENGTH = 600;

        private final Level level;
        private Instant emptyAt = Instant.EPOCH;
        private long suppressed;

        Lines(Level level) {
            this.level = level;
        }

        synchronized void log(String refusal, Instant now) {
            TokenBucket bucket = new TokenBucket(PER_SECOND, BURST, emptyAt, now);
            if (!bucket.hasToken()) {
                suppressed++;
                return;
            }
            bucket.spend(1);
            emptyAt = bucket.emptyAt();
            LOG.atLevel(level)
                    .log(
                            "{}{}",
                            StringUtils.truncate(refusal, MAX_LENGTH).replaceAll("[\\p{Cc}\\u2028\\u2029]", " "),
                            suppressed == 0 ? "" : " (and " + suppressed + " more refusals since the last line)");
            suppressed = 0;
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(RefusalLogFilter.class);

    private final Lines denials = new Lines(Level.WARN);
    private final Lines others = new Lines(Level.INFO);

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        chain.doFilter(request, response);
        if (request.getAttribute(ProblemException.class.getName()) instanceof ProblemException problem) {
            boolean denied = problem.type() == ProblemType.UNAUTHENTICATED || problem.type() == ProblemType.FORBIDDEN;
            // Another refusal's detail may quote what the caller sent.
            (denied ? denials : others)
                    .log(
                            "%d for %s %s from %s: %s"
                                    .formatted(
                                            problem.type().status(),
                                            request.getMethod(),
                                            request.getRequestURI(),
                                            request.getRemoteAddr(),
                                            denied
                                                    ? problem.detail()
                                                    : problem.type().title()),
                            Instant.now());
        }
    }
}
