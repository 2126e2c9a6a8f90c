package dev.taintd.kubernetes.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** Where each value of one object was written. Noting is cheap; the index is built only for a fault. */
final class Places {

    /** @param token the value's first token */
    record Place(JsonNode parent, String step, int line, Token token) {}

    private final List<Place> noted = new ArrayList<>();
    private final IdentityHashMap<JsonNode, Map<String, Place>> index = new IdentityHashMap<>();

    void note(JsonNode parent, String step, int line, Token token) {
        noted.add(new Place(parent, step, line, token));
    }

    /** The place of this value, or of the nearest one around it that was written. */
    @Nullable
    Place nearest(JsonNode root, String pointer) {
        noted.forEach(place ->
                index.computeIfAbsent(place.parent(), parent -> new HashMap<>()).put(place.step(), place));
        noted.clear();
        Place nearest = null;
        JsonNode parent = root;
        for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
            String step = rest.getMatchingProperty();
            nearest = index.getOrDefault(parent, Map.of()).getOrDefault(step, nearest);
            parent = parent.isArray() ? parent.path(rest.getMatchingIndex()) : parent.path(step);
        }
        return nearest;
    }
}
