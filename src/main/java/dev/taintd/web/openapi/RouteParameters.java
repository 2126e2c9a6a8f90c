package dev.taintd.web.openapi;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.web.GuardParameters;
import dev.taintd.web.Paging;
import io.swagger.v3.core.util.PrimitiveType;
import io.swagger.v3.oas.models.media.BooleanSchema;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.PathParameter;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.util.UriTemplate;

/** Adds the parameters that taintd's own argument types stand for to those that springdoc finds. */
final class RouteParameters {

    private RouteParameters() {}

    static List<Parameter> of(Route route, Tour.Step step) {
        Map<String, Parameter> parameters = new LinkedHashMap<>();
        Consumer<Parameter> add = parameter -> parameters.put(parameter.getName(), parameter);
        for (String variable : new UriTemplate(route.path()).getVariableNames()) {
            add.accept(new PathParameter()
                    .name(variable)
                    .schema(new StringSchema())
                    .description("The resource's " + variable + "."));
        }
        requireNonNullElse(route.operation().getParameters(), List.<Parameter>of())
                .forEach(add);
        if (route.takes(Paging.class)) {
            add.accept(query(
                    "labelSelector",
                    new StringSchema(),
                    "As kubectl spells it, such as `pool=gpu,zone in (a,b),!spot`."));
            add.accept(query(
                    "limit",
                    new IntegerSchema()
                            ._default(Paging.DEFAULT_LIMIT)
                            .minimum(BigDecimal.ONE)
                            .maximum(BigDecimal.valueOf(Paging.MAX_LIMIT)),
                    "The most items in one answer."));
            add.accept(query("page", new StringSchema(), "The previous page's `next`."));
        }
        GuardParameters.takenBy(route.handler())
                .forEach(guard -> add.accept(query(
                        guard.name(),
                        PrimitiveType.fromType(guard.type()).createProperty().nullable(true),
                        guard.description())));
        if (route.takes(Call.class)) {
            add.accept(query("dryRun", new BooleanSchema(), "Give the same answer, and change nothing."));
            if (route.isAboutOneResource()) {
                add.accept(new HeaderParameter()
                        .name(HttpHeaders.IF_MATCH)
                        .schema(new StringSchema())
                        .description("Only if the resource is at this ETag, or exists at all (`*`)."));
            }
        }
        return parameters.values().stream()
                .filter(parameter -> !route.hides(parameter.getName()))
                .map(parameter -> parameter.example(example(parameter, step)))
                .toList();
    }

    /** Swagger UI drops an example that does not have its parameter's type. */
    private static @Nullable Object example(Parameter parameter, Tour.Step step) {
        Object value = step.with().get(parameter.getName());
        return value != null && "array".equals(parameter.getSchema().getType()) ? List.of(value) : value;
    }

    private static Parameter query(String name, Schema<?> schema, String description) {
        return new QueryParameter().name(name).schema(schema).description(description);
    }
}
