package dev.taintd.web.openapi;

import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.AnnotatedElement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the swagger annotations on a record, an enum or a field say.
 *
 * @param open an enum that may gain constants, and so is a plain string to a client
 */
record Notes(
        @Nullable String name,
        @Nullable String description,
        List<String> required,
        boolean readOnly,
        boolean open,
        boolean nonEmpty,
        List<Class<?>> oneOf) {
    static Notes on(AnnotatedElement element) {
        Schema schema = element.getAnnotation(Schema.class);
        boolean nonEmpty = element.isAnnotationPresent(ArraySchema.class)
                && element.getAnnotation(ArraySchema.class).minItems() == 1;
        if (schema == null) {
            return new Notes(null, null, List.of(), false, false, nonEmpty, List.of());
        }
        return new Notes(
                schema.name().isEmpty() ? null : schema.name(),
                schema.description().isEmpty() ? null : schema.description(),
                List.of(schema.requiredProperties()),
                schema.accessMode() == Schema.AccessMode.READ_ONLY,
                schema.type().equals("string"),
                nonEmpty,
                List.of(schema.oneOf()));
    }
}
