package dev.taintd.web.openapi;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.taintd.model.Omits;
import dev.taintd.model.StringForm;
import dev.taintd.web.Page;
import dev.taintd.web.openapi.Field.Presence;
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
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;

/**
 * Derives schemas from records and their {@code @Schema} annotations. swagger-core's own resolver sees neither JSpecify's nullness nor which way a record
 * travels, and both decide what is required.
 */
final class Schemas {

    enum Use {
        /** Readers give most fields a default, so only what the record names is required. */
        BODY,
        /** Whatever is always written is required. */
        ANSWER
    }

    private final Map<String, Schema<?>> named = new TreeMap<>();
    private final Map<String, Class<?>> sources = new HashMap<>();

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
            return raw.isMemberClass() || Notes.on(raw).open() ? constants(raw) : reference(type, () -> constants(raw));
        } else if (raw == Instant.class) {
            return new DateTimeSchema();
        } else if (raw == Object.class) {
            return new Schema<>();
        }
        for (Method method : raw.getDeclaredMethods()) {
            if (method.isAnnotationPresent(JsonValue.class)) {
                return writtenBy(method, type, use);
            }
        }
        if (!raw.isRecord()) {
            return primitive(raw);
        }
        Schema<?> object = reference(type, () -> object(type, use));
        StringForm text = raw.getAnnotation(StringForm.class);
        return text == null || use == Use.ANSWER
                ? object
                : define(
                        text.name(),
                        new ComposedSchema()
                                .addOneOfItem(object)
                                .addOneOfItem(new StringSchema().pattern(text.pattern())));
    }

    /** The body of a POST that makes such a record. */
    Schema<?> creationOf(ResolvableType record) {
        return define(
                "New" + nameOf(record).replace("Request", ""),
                object(record, Use.BODY)
                        .addRequiredItem("name")
                        .description(Notes.on(record.toClass()).description()));
    }

    /** A merge patch of such a record: any of the fields that may be written, where null takes one away. */
    Schema<?> patchOf(ResolvableType record) {
        ObjectSchema patch = new ObjectSchema();
        fieldsOf(record).filter(field -> !Notes.on(field.getter()).readOnly()).forEach(field -> {
            Schema<?> value = patchValue(field.type());
            Schema<?> own = value.get$ref() == null ? value : new ComposedSchema().addAllOfItem(value);
            patch.addProperty(
                    field.name(),
                    own.nullable(true).description(Notes.on(field.getter()).description()));
        });
        return define(nameOf(record).replace("Request", "") + "Patch", patch);
    }

    Schema<?> define(String name, Schema<?> definition) {
        named.put(name, definition);
        return new Schema<>().$ref(name);
    }

    /** A list is replaced whole, and maps and records are merged. */
    private Schema<?> patchValue(ResolvableType type) {
        Class<?> raw = type.toClass();
        if (Map.class.isAssignableFrom(raw)) {
            return new MapSchema()
                    .additionalProperties(
                            of(type.asMap().getGeneric(1), Use.BODY).nullable(true));
        }
        boolean merged = raw.isRecord()
                && Stream.of(raw.getDeclaredMethods()).noneMatch(method -> method.isAnnotationPresent(JsonValue.class));
        return merged ? patchOf(type) : of(type, Use.BODY);
    }

    /** For a type that is written as one value. */
    private Schema<?> writtenBy(Method method, ResolvableType type, Use use) {
        List<Class<?>> choices = Notes.on(method).oneOf();
        if (!choices.isEmpty()) {
            return reference(type, () -> {
                ComposedSchema either = new ComposedSchema();
                choices.forEach(choice -> either.addOneOfItem(primitive(choice)));
                return either;
            });
        }
        return method.isAnnotationPresent(JsonRawValue.class)
                ? anyObject()
                : of(ResolvableType.forMethodReturnType(method), use);
    }

    private static Stream<Field> fieldsOf(ResolvableType record) {
        Omits omits = record.toClass().getAnnotation(Omits.class);
        return Field.allOf(record)
                .filter(field -> omits == null || !List.of(omits.value()).contains(field.name()));
    }

    static Schema<?> anyObject() {
        return new ObjectSchema().additionalProperties(true);
    }

    private Schema<?> reference(ResolvableType type, Supplier<Schema<?>> definition) {
        String name = nameOf(type);
        Class<?> earlier = sources.putIfAbsent(name, type.toClass());
        if (earlier == null) {
            named.put(
                    name, definition.get().description(Notes.on(type.toClass()).description()));
        } else if (earlier != type.toClass()) {
            throw new IllegalStateException(earlier + " and " + type + " need different names");
        }
        return new Schema<>().$ref(name);
    }

    private String nameOf(ResolvableType type) {
        Class<?> raw = type.toClass();
        return raw == Page.class
                ? nameOf(type.getGeneric()) + "List"
                : requireNonNullElse(Notes.on(raw).name(), raw.getSimpleName());
    }

    private Schema<?> object(ResolvableType record, Use use) {
        ObjectSchema object = new ObjectSchema();
        fieldsOf(record).forEach(field -> {
            object.addProperty(field.name(), property(field, use));
            if (Notes.on(record.toClass()).required().contains(field.name())
                    || Notes.on(field.getter().getDeclaringClass()).required().contains(field.name())
                    || (use == Use.ANSWER && field.presence() != Presence.SOMETIMES)) {
                object.addRequiredItem(field.name());
            }
        });
        return object;
    }

    private Schema<?> property(Field field, Use use) {
        Notes notes = Notes.on(field.getter());
        boolean readOnly = use == Use.BODY && notes.readOnly();
        String description = notes.description();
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
        if (notes.nonEmpty()) {
            // Generated clients send [] for an unset list, unless it is nullable.
            schema.minItems(1).nullable(true);
        }
        return field.presence() == Presence.ALWAYS_BUT_MAY_BE_NULL ? schema.nullable(true) : schema;
    }

    private Schema<?> constants(Class<?> enumeration) {
        List<String> names = Arrays.stream(enumeration.getEnumConstants())
                .map(Object::toString)
                .toList();
        return Notes.on(enumeration).open()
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
