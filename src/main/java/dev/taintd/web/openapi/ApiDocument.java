package dev.taintd.web.openapi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.taintd.store.fleet.Kinds;
import dev.taintd.web.RequestArgumentResolver;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.Paths;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.servers.Server;
import io.swagger.v3.oas.models.tags.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Completes springdoc's document and puts it in the tour's order. It runs once, when the document is first asked for. */
@Component
class ApiDocument implements OpenApiCustomizer {

    /** Swagger UI lists a path's operations as they are written, and its examples are to work from top to bottom. */
    @JsonPropertyOrder({"post", "get", "put", "patch", "delete"})
    private static final class InOrderOfUse extends PathItem {}

    private final ObjectProvider<RequestMappingHandlerMapping> handlers;
    private final Kinds kinds;

    ApiDocument(
            @Qualifier("requestMappingHandlerMapping") ObjectProvider<RequestMappingHandlerMapping> handlers,
            Kinds kinds) {
        this.kinds = kinds;
        this.handlers = handlers;
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(RequestArgumentResolver.TYPES.toArray(Class<?>[]::new));
    }

    @Override
    public void customise(OpenAPI api) {
        Tour tour = Tour.load();
        Map<String, Route> routes = routes(api.getPaths());
        Schemas schemas = new Schemas();
        routes.values().forEach(route -> route.body().ifPresent(body -> schemas.of(body, Schemas.Use.BODY)));
        ApiResponseFactory responses = new ApiResponseFactory(schemas);
        Paths paths = new Paths();
        BiConsumer<Route, Tour.Step> add = (route, step) -> {
            Operation operation = route.operation()
                    .parameters(RouteParameters.of(route, step))
                    .requestBody(Bodies.of(route, step, schemas));
            paths.computeIfAbsent(route.path(), path -> new InOrderOfUse())
                    .operation(
                            PathItem.HttpMethod.valueOf(route.method().name()),
                            operation.responses(responses.of(route)));
        };
        Tour.Opening opening = tour.opening();
        List<Tag> tags = new ArrayList<>();
        tags.add(new Tag().name(opening.name()).description(opening.description()));
        opening.ids().forEach(id -> paths.put(requireNonNull(routes.get(id)).path(), new InOrderOfUse()));
        for (Tour.Group group : tour.groups()) {
            tags.add(new Tag().name(group.name()).description(group.description()));
            for (Tour.Step step : group.allSteps()) {
                Route route = requireNonNull(routes.remove(step.id()), "no such operation: " + step.id());
                route.operation()
                        .tags(
                                opening.ids().contains(step.id())
                                        ? List.of(group.name(), opening.name())
                                        : List.of(group.name()));
                add.accept(route, step);
            }
        }
        routes.forEach((id, route) -> add.accept(route, new Tour.Step(id, Map.of(), null)));
        EventData.describe(schemas, kinds.all());
        String introduction = tour.introduction().replace("{problems}", ApiResponseFactory.problemTable());
        api.info(new Info().title("taintd").version("v1").description(introduction))
                // Relative, so that "Try it out" works behind a proxy that adds TLS.
                .servers(List.of(new Server().url("/")))
                .tags(tags)
                .paths(paths);
        api.getComponents().schemas(new TreeMap<>(schemas.named())).responses(responses.shared());
    }

    /** By operation id. */
    private Map<String, Route> routes(Paths documented) {
        Map<String, Route> routes = new TreeMap<>();
        handlers.getObject().getHandlerMethods().forEach((mapping, handler) -> {
            for (String path : mapping.getPatternValues()) {
                for (RequestMethod method : mapping.getMethodsCondition().getMethods()) {
                    if (documented.containsKey(path)) {
                        Operation operation = requireNonNull(documented
                                .get(path)
                                .readOperationsMap()
                                .get(PathItem.HttpMethod.valueOf(method.name())));
                        routes.put(operation.getOperationId(), new Route(method, path, handler, operation));
                    }
                }
            }
        });
        return routes;
    }
}
