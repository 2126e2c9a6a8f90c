package dev.taintd.ops.metrics;

import io.micrometer.core.instrument.LongTaskTimer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.http.Outcome;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerMapping;

/** Gives the series of Spring's observation of requests at a fraction of its cost, by looking each timer up only once. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 2)
@SuppressWarnings("serial")
class RequestMetricsFilter extends HttpFilter {

    private record Series(String method, String uri, int status) {}

    private static final String NAME = "http.server.requests";
    private static final String UNKNOWN = "UNKNOWN";
    private static final Set<String> METHODS =
            Stream.of(HttpMethod.values()).map(HttpMethod::name).collect(Collectors.toSet());

    private final MeterRegistry registry;

    /** Bounded, as methods, routes and statuses are. */
    private final Map<Series, Timer> timers = new ConcurrentHashMap<>();

    private final Map<String, LongTaskTimer> active = new ConcurrentHashMap<>();

    RequestMetricsFilter(MeterRegistry registry) {
        this.registry = registry;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String method = METHODS.contains(request.getMethod()) ? request.getMethod() : UNKNOWN;
        LongTaskTimer.Sample running = active.computeIfAbsent(
                        method,
                        first ->
                                registry.more().longTaskTimer(NAME + ".active", tags(new Series(method, UNKNOWN, 200))))
                .start();
        try {
            chain.doFilter(request, response);
        } finally {
            Series series = new Series(method, routeOf(request, response.getStatus()), response.getStatus());
            Runnable record = () -> timers.computeIfAbsent(
                            series, first -> registry.timer(NAME, tags(series).and("error", "none")))
                    .record(running.stop(), TimeUnit.NANOSECONDS);
            if (request.isAsyncStarted()) {
                request.getAsyncContext().addListener(new OnComplete(record));
            } else {
                record.run();
            }
        }
    }

    private static String routeOf(HttpServletRequest request, int status) {
        if (request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE) instanceof String route) {
            return route;
        }
        return status == 404 ? "NOT_FOUND" : status / 100 == 3 ? "REDIRECTION" : UNKNOWN;
    }

    private static Tags tags(Series series) {
        return Tags.of(
                        "method",
                        series.method(),
                        "uri",
                        series.uri(),
                        "status",
                        Integer.toString(series.status()),
                        "exception",
                        "none")
                .and(Outcome.forStatus(series.status()).asTag());
    }

    /** A stream or a long poll counts until it ends. */
    private record OnComplete(Runnable action) implements AsyncListener {
        @Override
        public void onComplete(AsyncEvent event) {
            action.run();
        }

        @Override
        public void onStartAsync(AsyncEvent event) {
            event.getAsyncContext().addListener(this);
        }

        @Override
        public void onTimeout(AsyncEvent event) {}

        @Override
        public void onError(AsyncEvent event) {}
    }
}
