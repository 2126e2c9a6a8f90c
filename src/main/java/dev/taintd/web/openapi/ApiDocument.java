package dev.taintd.web.openapi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.taintd.web.RequestArgumentResolver;
import dev.taintd.web.openapi.Guide.Entry;
import dev.taintd.web.openapi.Guide.Group;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.Paths;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.tags.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Completes springdoc's document and puts it in the guide's order. It runs once, when the document is first asked for. */
@Component
class ApiDocument implements OpenApiCustomizer {

    /** Swagger UI lists a path's operations as they are written, and its examples are to work from top to bottom. */
    @JsonPropertyOrder({"post", "get", "put", "patch", "delete"})
    private static final class InOrderOfUse extends PathItem {}

    private static final Logger LOG = LoggerFactory.getLogger(ApiDocument.class);

    private final ObjectProvider<RequestMappingHandlerMapping> handlers;

    ApiDocument(@Qualifier("requestMappingHandlerMapping") ObjectProvider<RequestMappingHandlerMapping> handlers) {
        this.handlers = handlers;
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(RequestArgumentResolver.TYPES.toArray(Class<?>[]::new));
    }

    @Override
    public void customise(OpenAPI api) {
        Guide guide = Guide.load();
        Map<String, Route> routes = routes(api.getPaths());
        Schemas schemas = new Schemas(guide);
        routes.values().forEach(route -> route.body().ifPresent(body -> schemas.of(body, Schemas.Use.BODY)));
        ApiResponseFactory responses = new ApiResponseFactory(schemas);

        Paths paths = new Paths();
        List<Tag> tags = new ArrayList<>();
        for (Group group : guide.groups()) {
            tags.add(new Tag().name(group.name()).description(group.description()));
            for (Entry entry : group.entries()) {
                Route route = requireNonNull(routes.remove(entry.route()), "no such route: " + entry.route());
                PathItem.HttpMethod method =
                        PathItem.HttpMethod.valueOf(route.method().name());
                Operation found = requireNonNull(requireNonNull(api.getPaths().get(route.path()))
                        .readOperationsMap()
                        .get(method));
                Operation operation = new Operation()
                        .addTagsItem(group.name())
                        .operationId(entry.id())
                        .summary(entry.summary())
                        .description(entry.description())
                        .parameters(RouteParameters.of(route, found.getParameters(), entry, guide))
                        .requestBody(Bodies.of(route, entry, schemas));
                paths.computeIfAbsent(route.path(), path -> new InOrderOfUse())
                        .operation(method, operation.responses(responses.of(route, entry, operation)));
            }
        }
        if (!routes.isEmpty()) {
            LOG.warn("Routes that guide.yaml lacks: {}", routes.keySet());
        }

        String introduction = guide.introduction().replace("{problems}", ApiResponseFactory.problemTable());
        api.info(new Info().title("taintd").version("v1").description(introduction))
                .tags(tags)
                .paths(paths);
        api.getComponents().schemas(new TreeMap<>(schemas.named())).responses(responses.shared());
    }

    private Map<String, Route> routes(Paths documented) {
        Map<String, Route> routes = new TreeMap<>();
        handlers.getObject().getHandlerMethods().forEach((mapping, handler) -> {
            for (String path : mapping.getPatternValues()) {
                for (RequestMethod method : mapping.getMethodsCondition().getMethods()) {
                    if (documented.containsKey(path)) {
                        Route route = new Route(method, path, handler);
                        routes.put(route.name(), route);
                    }
                }
            }
        });
        return routes;
    }
}
