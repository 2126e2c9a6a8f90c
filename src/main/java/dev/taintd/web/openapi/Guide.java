package dev.taintd.web.openapi;

import dev.taintd.json.BundledYaml;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the code cannot tell about the API: guide.yaml.
 *
 * @param parameters descriptions by parameter name
 * @param openEnums enums that may gain constants, and so are plain strings to a client
 * @param records by Java name, with the enclosing class's if it is nested
 */
record Guide(
        String introduction,
        List<Group> groups,
        Map<String, String> parameters,
        List<String> openEnums,
        Map<String, Shape> records) {

    record Group(
            String name,
            String description,
            List<Entry> operations,
            @Nullable KindEntries kind) {

        List<Entry> entries() {
            return Stream.concat(kind == null ? Stream.empty() : kind.entries(), operations.stream())
                    .toList();
        }
    }

    /**
     * One operation.
     *
     * @param route such as {@code GET /v1/nodes}
     * @param with example values of parameters
     * @param body an example; text is a manifest
     * @param statuses the telling answers besides those that its signature implies
     * @param ignores parameters that its signature implies, and that have no effect on it
     */
    record Entry(
            String route,
            String id,
            String summary,
            @Nullable String description,
            Map<String, Object> with,
            @Nullable Object body,
            Map<Integer, String> statuses,
            List<String> ignores) {}

    /**
     * One record.
     *
     * @param name in the document, if not the record's own
     * @param required what a writer must send; for a record that is only read, additions to what nullness tells
     * @param nonEmpty lists that may be left out, but not be empty
     * @param omit fields of an unwrapped part that never appear here
     */
    record Shape(
            @Nullable String name,
            @Nullable String description,
            List<String> required,
            List<String> readOnly,
            List<String> nonEmpty,
            List<String> omit,
            Map<String, String> fields) {

        static final Shape PLAIN = new Shape(null, null, List.of(), List.of(), List.of(), List.of(), Map.of());
    }

    static Guide load() {
        return BundledYaml.read(Guide.class, "guide.yaml");
    }

    Shape shape(Class<?> type) {
        return records.getOrDefault(nameOf(type), Shape.PLAIN);
    }

    boolean isOpen(Class<?> enumeration) {
        return openEnums.contains(nameOf(enumeration));
    }

    private static String nameOf(Class<?> type) {
        return type.getName().substring(type.getPackageName().length() + 1).replace('$', '.');
    }
}
