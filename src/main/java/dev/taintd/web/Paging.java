package dev.taintd.web;

import dev.taintd.json.Json;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import dev.taintd.model.Selector;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.store.feed.Position;
import jakarta.servlet.http.HttpServletRequest;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The parameters of a list.
 *
 * @param page the previous page's {@code next}
 */
public record Paging(int limit, @Nullable String page, Selector selector) {

    static final List<String> PARAMETERS = List.of("limit", "page", "labelSelector");

    public static final int DEFAULT_LIMIT = 500;
    public static final int MAX_LIMIT = 5000;

    static Paging of(HttpServletRequest request) {
        String selector = request.getParameter("labelSelector");
        return new Paging(
                (int) Parameters.number("limit", request.getParameter("limit"), 1, MAX_LIMIT, DEFAULT_LIMIT),
                request.getParameter("page"),
                selector == null ? Selector.EVERYTHING : Parameters.parsed("labelSelector", selector, Selector::parse));
    }

    /** The key at which the previous page ended; null on the first. */
    public <K> @Nullable K after(Class<K> key) {
        if (page == null) {
            return null;
        }
        try {
            JsonNode written = Json.parse(Base64.getUrlDecoder().decode(page));
            K parsed = Json.MAPPER.treeToValue(written, key);
            if (parsed != null
                    && written.size() >= requiredFields(key)
                    && Json.tree(parsed).equals(written)) {
                return parsed;
            }
        } catch (IllegalArgumentException | JacksonException | DateTimeException | ProblemException foreign) {
            throw notAPage(page);
        }
        throw notAPage(page);
    }

    /** One page of things that are held in memory in name order. */
    public <T extends Resource<T>> Page<T> of(Stream<T> all, Position cursor) {
        Ref after = after(Ref.class);
        List<T> found = all.filter(item -> (after == null || item.ref().compareTo(after) > 0)
                        && selector.matches(item.meta().labels()))
                .limit(limit + 1L)
                .toList();
        return cut(found, Resource::ref, cursor);
    }

    /** @param found up to one more than the limit, which tells that there is another page */
    public <T> Page<T> cut(List<T> found, Function<T, Object> key, Position cursor) {
        return found.size() <= limit
                ? page(found, null, cursor)
                : page(found.subList(0, limit), key.apply(found.get(limit - 1)), cursor);
    }

    /** @param end the key of its last item; null if nothing follows */
    public static <T> Page<T> page(List<T> items, @Nullable Object end, Position cursor) {
        String next = end == null
                ? null
                : Base64.getUrlEncoder().withoutPadding().encodeToString(Json.MAPPER.writeValueAsBytes(end));
        return new Page<>(items, next, cursor.cursor(), null);
    }

    private static long requiredFields(Class<?> key) {
        return Arrays.stream(key.getRecordComponents())
                .filter(component -> !component.getAnnotatedType().isAnnotationPresent(Nullable.class))
                .count();
    }

    private static ProblemException notAPage(String page) {
        return ProblemType.BAD_PARAMETER.because("page: " + Violation.quote(page) + " is not the `next` of this list");
    }
}
