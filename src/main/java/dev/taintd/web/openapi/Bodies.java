package dev.taintd.web.openapi;

import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.RequestBody;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RequestMethod;

/** What a route is sent: a record, a patch or a manifest. */
final class Bodies {

    private Bodies() {}

    static @Nullable RequestBody of(Route route, Tour.Step step, Schemas schemas) {
        if (step.body() instanceof String manifest) {
            return body("Kubernetes YAML or JSON.", content("application/yaml", new StringSchema(), manifest));
        }
        if (route.method() == RequestMethod.PATCH) {
            return patch(schemas.patchOf(route.body().orElseThrow()), step.body());
        }
        return route.body()
                .map(type -> body(
                        null,
                        content(
                                "application/json",
                                route.creates() ? schemas.creationOf(type) : schemas.of(type, Schemas.Use.BODY),
                                step.body())))
                .map(body -> body.required(route.needsBody()))
                .orElse(null);
    }

    private static RequestBody patch(Schema<?> merged, @Nullable Object example) {
        MediaType operations = new MediaType().schema(new ArraySchema().items(Schemas.anyObject()));
        operations.setExample(List.of(new TreeMap<>(Map.of("op", "add", "path", "/labels/checked", "value", "yes"))));
        return body(
                "A merge patch (RFC 7386) or a JSON patch (RFC 6902) of the resource as a GET shows it.",
                content("application/merge-patch+json", merged, example)
                        .addMediaType("application/json-patch+json", operations));
    }

    private static RequestBody body(@Nullable String description, Content content) {
        return new RequestBody().required(true).description(description).content(content);
    }

    private static Content content(String mediaType, Schema<?> schema, @Nullable Object example) {
        return new Content()
                .addMediaType(mediaType, new MediaType().schema(schema).example(example));
    }
}
