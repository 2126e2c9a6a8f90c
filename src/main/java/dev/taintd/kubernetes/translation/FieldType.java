package dev.taintd.kubernetes.translation;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.IntOrString;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The form of a value in the Kubernetes API, read off fabric8's model classes. */
public record FieldType(Type type) {

    public enum Form {
        STRING,
        BOOLEAN,
        INT32,
        INT64,
        QUANTITY,
        INT_OR_STRING,
        LIST,
        MAP,
        OBJECT
    }

    private static final Map<Type, Form> SCALARS = Map.of(
            String.class, Form.STRING,
            Boolean.class, Form.BOOLEAN,
            Integer.class, Form.INT32,
            Long.class, Form.INT64,
            io.fabric8.kubernetes.api.model.Quantity.class, Form.QUANTITY,
            IntOrString.class, Form.INT_OR_STRING);

    private static final Map<Type, Map<String, FieldType>> FIELDS = new ConcurrentHashMap<>();

    public Form form() {
        if (type instanceof ParameterizedType container) {
            return container.getRawType().equals(List.class) ? Form.LIST : Form.MAP;
        }
        return SCALARS.getOrDefault(type, Form.OBJECT);
    }

    /** What a list or a map holds. */
    public FieldType element() {
        Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
        return new FieldType(arguments[arguments.length - 1]);
    }

    /** An object's name, such as PodSpec. */
    public String name() {
        return ((Class<?>) type).getSimpleName();
    }

    /** An object's fields. One that has none, such as FieldsV1, takes any. */
    public Map<String, FieldType> fields() {
        return FIELDS.computeIfAbsent(type, model -> {
            Map<String, FieldType> fields = new TreeMap<>();
            for (Field field : ((Class<?>) model).getDeclaredFields()) {
                JsonProperty property = field.getAnnotation(JsonProperty.class);
                if (property != null) {
                    fields.put(property.value(), new FieldType(field.getGenericType()));
                }
            }
            return fields;
        });
    }
}
