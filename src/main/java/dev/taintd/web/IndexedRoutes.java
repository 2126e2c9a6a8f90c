package dev.taintd.web;

import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/**
 * For a path with variables Spring tries every route, which is the largest cost of a small request. This tries only
 * those of the same method and depth, and leaves the choice to Spring unless exactly one of them matches.
 */
final class IndexedRoutes extends RequestMappingHandlerMapping {

    /** Not HEAD and OPTIONS, which routes answer without declaring them. */
    private static final List<RequestMethod> INDEXED = List.of(
            RequestMethod.GET, RequestMethod.POST, RequestMethod.PUT, RequestMethod.PATCH, RequestMethod.DELETE);

    private static final int DEEPEST = 8;

    private record Shape(String method, int depth) {}

    private record Route(RequestMappingInfo mapping, HandlerMethod handler) {

        boolean mayMatch(RequestMethod method, int depth) {
            Set<RequestMethod> methods = mapping.getMethodsCondition().getMethods();
            return (methods.isEmpty() || methods.contains(method))
                    && mapping.getPatternValues().stream()
                            .anyMatch(pattern -> pattern.contains("*") || depth(pattern) == depth);
        }
    }

    private final Map<Shape, List<Route>> candidates = new HashMap<>();

    /** Ahead of the actuator's routes, which would otherwise be searched first on every request. */
    @Override
    public int getOrder() {
        return Ordered.HIGHEST_PRECEDENCE;
    }

    @Override
    protected void handlerMethodsInitialized(Map<RequestMappingInfo, HandlerMethod> handlers) {
        super.handlerMethodsInitialized(handlers);
        handlers.forEach((mapping, handler) -> index(new Route(mapping, handler)));
    }

    @Override
    protected @Nullable HandlerMethod lookupHandlerMethod(String path, HttpServletRequest request) throws Exception {
        List<Route> matches = new ArrayList<>(1);
        for (Route route : candidates.getOrDefault(new Shape(request.getMethod(), depth(path)), List.of())) {
            RequestMappingInfo matched = getMatchingMapping(route.mapping(), request);
            if (matched != null) {
                matches.add(new Route(matched, route.handler()));
            }
        }
        if (matches.size() != 1) {
            return super.lookupHandlerMethod(path, request);
        }
        Route only = matches.get(0);
        request.setAttribute(BEST_MATCHING_HANDLER_ATTRIBUTE, only.handler());
        handleMatch(only.mapping(), path, request);
        return only.handler();
    }

    private void index(Route route) {
        for (RequestMethod method : INDEXED) {
            for (int depth = 1; depth <= DEEPEST; depth++) {
                if (route.mayMatch(method, depth)) {
                    candidates
                            .computeIfAbsent(new Shape(method.name(), depth), shape -> new ArrayList<>())
                            .add(route);
                }
            }
        }
    }

    private static int depth(String path) {
        return StringUtils.countOccurrencesOf(path, "/");
    }
}
