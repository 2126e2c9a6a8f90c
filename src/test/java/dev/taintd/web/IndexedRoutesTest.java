package dev.taintd.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;

class IndexedRoutesTest extends Scenario {

    @Test
    void everyRequestReachesTheRouteThatSpringWouldChoose() {
        IndexedRoutes indexed = bean(IndexedRoutes.class);
        RequestMappingHandlerMapping plain = new RequestMappingHandlerMapping();
        plain.setApplicationContext(indexed.getApplicationContext());
        indexed.getHandlerMethods()
                .forEach((mapping, handler) -> plain.registerMapping(mapping, handler.getBean(), handler.getMethod()));
        List<String> paths = indexed.getHandlerMethods().keySet().stream()
                .flatMap(mapping -> mapping.getPatternValues().stream())
                .flatMap(pattern -> Stream.of("x", "pods", "a%2Fb", "x;y=z", "")
                        .map(value -> pattern.replaceAll("\\{[^}]*}|\\*+", value)))
                .flatMap(path -> Stream.of(path, path + "/", path + "/more"))
                .distinct()
                .toList();

        assertThat(paths).contains("/v1/namespaces/x/pods", "/api/v1/namespaces/x/pods/x/eviction");
        for (String path : paths) {
            for (RequestMethod method : RequestMethod.values()) {
                assertThat(outcome(indexed, method, path))
                        .as("%s %s", method, path)
                        .isEqualTo(outcome(plain, method, path));
            }
        }
    }

    private static Object outcome(HandlerMapping routes, RequestMethod method, String path) {
        MockHttpServletRequest request = new MockHttpServletRequest(method.name(), path);
        ServletRequestPathUtils.parseAndCache(request);
        try {
            HandlerExecutionChain found = routes.getHandler(request);
            return Arrays.asList(
                    found == null ? null : found.getHandler().toString(),
                    request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE),
                    request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE));
        } catch (Exception refusal) {
            return refusal.getClass();
        }
    }
}
