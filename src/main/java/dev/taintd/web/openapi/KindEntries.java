package dev.taintd.web.openapi;

import static java.util.Objects.requireNonNull;

import dev.taintd.web.openapi.Guide.Entry;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * The guide's shorthand for the six routes that every kind has.
 *
 * @param path of the collection, whose last segment is the plural
 * @param noun such as "runtime class"
 */
record KindEntries(
        String path, String noun, Map<String, Object> with, Map<String, Object> body, Map<String, Object> patch) {

    Stream<Entry> entries() {
        String plural = path.substring(path.lastIndexOf('/') + 1).replace('-', ' ');
        Entry create = new Entry(
                "POST " + path,
                "create" + camel(noun),
                "Create a " + noun,
                null,
                with,
                body,
                Map.of(409, "The name is taken."),
                List.of());
        Entry list = new Entry(
                "GET " + path, "list" + camel(plural), "List " + plural, null, with, null, Map.of(), List.of());
        return Stream.of(
                create,
                list,
                member("GET", "read", null),
                member("PUT", "replace", body),
                member("PATCH", "patch", patch),
                member("DELETE", "delete", null));
    }

    private Entry member(String method, String verb, @Nullable Object example) {
        Map<String, Object> parameters = new HashMap<>(with);
        parameters.put("name", requireNonNull(body.get("name")));
        return new Entry(
                method + " " + path + "/{name}",
                verb + camel(noun),
                StringUtils.capitalize(verb) + " a " + noun,
                null,
                parameters,
                example,
                Map.of(),
                List.of());
    }

    private static String camel(String words) {
        return Arrays.stream(words.split(" ")).map(StringUtils::capitalize).collect(Collectors.joining());
    }
}
