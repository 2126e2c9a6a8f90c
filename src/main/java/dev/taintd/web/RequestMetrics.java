package dev.taintd.web;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/** Times requests by route and status, under the name that Spring's own, costlier observation would use. */
final class RequestMetrics implements HandlerInterceptor {

    private record Outcome(String method, String route, int status) {}

    private static final String BEGAN = RequestMetrics.class.getName();

    private final MeterRegistry registry;
    private final Map<Outcome, Timer> timers = new ConcurrentHashMap<>();

    RequestMetrics(MeterRegistry registry) {
        this.registry = registry;
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        request.setAttribute(BEGAN, System.nanoTime());
        return true;
    }

    @Override
    public void afterCompletion(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable Exception failure) {
        if (handler instanceof HandlerMethod
                && request.getAttribute(BEGAN) instanceof Long began
                && request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE) instanceof String route) {
            timers.computeIfAbsent(new Outcome(request.getMethod(), route, response.getStatus()), this::timer)
                    .record(System.nanoTime() - began, TimeUnit.NANOSECONDS);
        }
    }

    private Timer timer(Outcome outcome) {
        return registry.timer(
                "http.server.requests",
                "method",
                outcome.method(),
                "uri",
                outcome.route(),
                "status",
                Integer.toString(outcome.status()));
    }
}
