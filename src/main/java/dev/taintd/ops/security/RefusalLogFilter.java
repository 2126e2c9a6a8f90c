package dev.taintd.ops.security;

import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.rules.TokenBucket;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.filter.OncePerRequestFilter;

/** Logs each 401 and 403 in one line. It leaves out the headers and the query, where a token could be. */
@Component
@Order(BrowserHeadersFilter.ORDER - 1)
class RefusalLogFilter extends OncePerRequestFilter {
    private static final Logger LOG = LoggerFactory.getLogger(RefusalLogFilter.class);
    private static final double LINES_PER_SECOND = 2;
    private static final double BURST = 20;
    private static final int MAX_LINE_LENGTH = 600;

    private Instant emptyAt = Instant.EPOCH;
    private long suppressed;

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        chain.doFilter(request, response);
        if (request.getAttribute(ProblemException.class.getName()) instanceof ProblemException problem
                && (problem.type() == ProblemType.UNAUTHENTICATED || problem.type() == ProblemType.FORBIDDEN)) {
            log(
                    "%d for %s %s from %s: %s"
                            .formatted(
                                    problem.type().status(),
                                    request.getMethod(),
                                    request.getRequestURI(),
                                    request.getRemoteAddr(),
                                    problem.detail()),
                    Instant.now());
        }
    }

    synchronized void log(String refusal, Instant now) {
        TokenBucket bucket = new TokenBucket(LINES_PER_SECOND, BURST, emptyAt, now);
        if (!bucket.hasToken()) {
            suppressed++;
            return;
        }
        bucket.spend(1);
        emptyAt = bucket.emptyAt();
        LOG.warn(
                "{}{}",
                StringUtils.truncate(refusal, MAX_LINE_LENGTH).replaceAll("[\\p{Cc}\\u2028\\u2029]", " "),
                suppressed == 0 ? "" : " (and " + suppressed + " more refusals since the last line)");
        suppressed = 0;
    }
}
