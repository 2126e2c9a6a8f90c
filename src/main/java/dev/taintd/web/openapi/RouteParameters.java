package dev.taintd.web.openapi;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.web.Paging;
import dev.taintd.web.openapi.Guide.Entry;
import io.swagger.v3.oas.models.media.BooleanSchema;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.PathParameter;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.util.UriTemplate;

/** Adds the parameters that taintd's own argument types stand for to those that springdoc finds. */
final class RouteParameters {

    private RouteParameters() {}

    static List<Parameter> of(Route route, @Nullable List<Parameter> found, Entry entry, Guide guide) {
        List<Parameter> parameters = new ArrayList<>();
        for (String variable : new UriTemplate(route.path()).getVariableNames()) {
            parameters.add(new PathParameter().name(variable).schema(new StringSchema()));
        }
        requireNonNullElse(found, List.<Parameter>of()).stream()
                .filter(parameter -> !parameter.getIn().equals("path"))
                .forEach(parameters::add);
        if (route.takes(Paging.class)) {
            parameters.add(query("labelSelector", new StringSchema()));
            parameters.add(query(
                    "limit",
                    new IntegerSchema()
                            ._default(Paging.DEFAULT_LIMIT)
                            .minimum(BigDecimal.ONE)
                            .maximum(BigDecimal.valueOf(Paging.MAX_LIMIT))));
            parameters.add(query("page", new StringSchema()));
        }
        if (route.takes(Call.class)) {
            parameters.add(query("dryRun", new BooleanSchema()));
            if (route.isAboutOneResource()) {
                parameters.add(new HeaderParameter().name(HttpHeaders.IF_MATCH).schema(new StringSchema()));
            }
        }
        parameters.removeIf(parameter -> entry.ignores().contains(parameter.getName()));
        parameters.forEach(parameter -> explain(parameter, entry, guide));
        return parameters;
    }

    private static void explain(Parameter parameter, Entry entry, Guide guide) {
        String name = parameter.getName();
        String special = guide.parameters().get(entry.id() + "." + name);
        parameter.description(special != null ? special : guide.parameters().get(name));
        parameter.example(entry.with().get(name));
    }

    private static Parameter query(String name, Schema<?> schema) {
        return new QueryParameter().name(name).schema(schema);
    }
}
