package dev.taintd.web.openapi;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/** One member of a record's JSON. Its getter may belong to an unwrapped part. */
record Field(Method getter, String name, ResolvableType type, Presence presence) {

    enum Presence {
        ALWAYS,
        ALWAYS_BUT_MAY_BE_NULL,
        SOMETIMES
    }

    /** In the order in which they are written. */
    static Stream<Field> allOf(ResolvableType record) {
        List<Method> components = Arrays.stream(record.toClass().getRecordComponents())
                .map(RecordComponent::getAccessor)
                .toList();
        Stream<Method> computed = Arrays.stream(record.toClass().getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(JsonProperty.class) && !components.contains(method))
                .sorted(Comparator.comparing(Method::getName));
        return Stream.concat(components.stream(), computed)
                .filter(getter -> !getter.isAnnotationPresent(JsonIgnore.class))
                .flatMap(getter -> of(getter, record));
    }

    private static Stream<Field> of(Method getter, ResolvableType record) {
        ResolvableType type = ResolvableType.forType(getter.getGenericReturnType(), record);
        boolean nullable = getter.getAnnotatedReturnType().isAnnotationPresent(Nullable.class);
        if (getter.isAnnotationPresent(JsonUnwrapped.class)) {
            return allOf(type)
                    .map(part -> nullable ? new Field(part.getter, part.name, part.type, Presence.SOMETIMES) : part);
        }
        JsonProperty renamed = getter.getAnnotation(JsonProperty.class);
        String name = renamed == null || renamed.value().isEmpty() ? getter.getName() : renamed.value();
        return Stream.of(new Field(getter, name, type, presence(getter.getAnnotation(JsonInclude.class), nullable)));
    }

    private static Presence presence(@Nullable JsonInclude include, boolean nullable) {
        if (include == null) {
            return nullable ? Presence.SOMETIMES : Presence.ALWAYS;
        }
        if (include.value() != JsonInclude.Include.ALWAYS) {
            return Presence.SOMETIMES;
        }
        return nullable ? Presence.ALWAYS_BUT_MAY_BE_NULL : Presence.ALWAYS;
    }
}
