package dev.taintd.web.openapi;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.taintd.web.Page;
import dev.taintd.web.openapi.Field.Presence;
import dev.taintd.web.openapi.Guide.Shape;
import io.swagger.v3.core.util.PrimitiveType;
import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.ComposedSchema;
import io.swagger.v3.oas.models.media.DateTimeSchema;
import io.swagger.v3.oas.models.media.MapSchema;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import java.lang.reflect.Method;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.springframework.core.ResolvableType;

/**
 * Derives schemas from records. swagger-core's own resolver sees neither JSpecify's nullness nor which way a record
 * travels, and both decide what is required.
 */
final class Schemas {

    enum Use {
        /** Readers give most fields a default, so only what the guide names is required. */
        BODY,
        /** Whatever is always written is required. */
        ANSWER
    }

    private final Guide guide;
    private final Map<String, Schema<?>> named = new TreeMap<>();
    private final Map<String, Class<?>> sources = new HashMap<>();

    Schemas(Guide guide) {
        this.guide = guide;
    }

    Map<String, Schema<?>> named() {
        return named;
    }

    /** A record keeps the schema of its first use, so one that travels both ways must be met as a body first. */
    Schema<?> of(ResolvableType type, Use use) {
        Class<?> raw = type.toClass();
        if (Collection.class.isAssignableFrom(raw)) {
            return new ArraySchema().items(of(type.asCollection().getGeneric(), use));
        } else if (Map.class.isAssignableFrom(raw)) {
            return new MapSchema().additionalProperties(of(type.asMap().getGeneric(1), use));
        } else if (raw.isEnum()) {
            return raw.isMemberClass() ? constants(raw) : reference(type, () -> constants(raw));
        } else if (raw == Instant.class) {
            return new DateTimeSchema();
        } else if (raw == Object.class) {
            return new Schema<>();
        }
        for (Method method : raw.getDeclaredMethods()) {
            if (method.isAnnotationPresent(JsonValue.class)) {
                return method.isAnnotationPresent(JsonRawValue.class)
                        ? anyObject()
                        : of(ResolvableType.forMethodReturnType(method), use);
            }
        }
        return raw.isRecord() ? reference(type, () -> object(type, use)) : primitive(raw);
    }

    static Schema<?> anyObject() {
        return new ObjectSchema().additionalProperties(true);
    }

    private Schema<?> reference(ResolvableType type, Supplier<Schema<?>> definition) {
        String name = nameOf(type);
        Class<?> earlier = sources.putIfAbsent(name, type.toClass());
        if (earlier == null) {
            named.put(
                    name,
                    definition.get().description(guide.shape(type.toClass()).description()));
        } else if (earlier != type.toClass()) {
            throw new IllegalStateException(earlier + " and " + type + " need different names in guide.yaml");
        }
        return new Schema<>().$ref(name);
    }

    private String nameOf(ResolvableType type) {
        Class<?> raw = type.toClass();
        return raw == Page.class
                ? nameOf(type.getGeneric()) + "List"
                : requireNonNullElse(guide.shape(raw).name(), raw.getSimpleName());
    }

    private Schema<?> object(ResolvableType record, Use use) {
        Shape shape = guide.shape(record.toClass());
        ObjectSchema object = new ObjectSchema();
        Field.allOf(record)
                .filter(field -> !shape.omit().contains(field.name()))
                .forEach(field -> {
                    Shape part = guide.shape(field.owner());
                    object.addProperty(field.name(), property(field, part, use));
                    if (shape.required().contains(field.name())
                            || part.required().contains(field.name())
                            || (use == Use.ANSWER && field.presence() != Presence.SOMETIMES)) {
                        object.addRequiredItem(field.name());
                    }
                });
        return object;
    }

    private Schema<?> property(Field field, Shape part, Use use) {
        boolean readOnly = use == Use.BODY && part.readOnly().contains(field.name());
        String description = part.fields().get(field.name());
        Schema<?> schema = of(field.type(), readOnly ? Use.ANSWER : use);
        if (schema.get$ref() != null && (readOnly || description != null)) {
            // OpenAPI 3.0 ignores whatever stands beside a reference.
            schema = new ComposedSchema().addAllOfItem(schema);
        }
        if (description != null) {
            String values = schema.getDescription();
            schema.description(values == null ? description : description + " " + values);
        }
        if (readOnly) {
            schema.readOnly(true);
        }
        if (part.nonEmpty().contains(field.name())) {
            // Generated clients send [] for an unset list, unless it is nullable.
            schema.minItems(1).nullable(true);
        }
        return field.presence() == Presence.ALWAYS_BUT_MAY_BE_NULL ? schema.nullable(true) : schema;
    }

    private Schema<?> constants(Class<?> enumeration) {
        List<String> names = Arrays.stream(enumeration.getEnumConstants())
                .map(Object::toString)
                .toList();
        return guide.isOpen(enumeration)
                ? new StringSchema().description("One of " + String.join(", ", names) + "; more may be added.")
                : new StringSchema()._enum(names);
    }

    private static Schema<?> primitive(Class<?> type) {
        PrimitiveType primitive = PrimitiveType.fromType(type);
        if (primitive == null) {
            throw new IllegalStateException("the API document has no schema for " + type);
        }
        return primitive.createProperty();
    }
}
