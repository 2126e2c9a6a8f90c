package dev.taintd.kubernetes.yaml;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * One step through a YAML or JSON document. A key is a scalar like any other.
 *
 * @param text a scalar as it was written, or the name that an alias refers to
 * @param value what a scalar means
 */
record Token(
        Type type,
        int line,
        String text,
        JsonNode value,
        @Nullable String anchor) {

    enum Type {
        MAPPING,
        SEQUENCE,
        /** Closes the innermost mapping or sequence. */
        END,
        SCALAR,
        /** An unquoted {@code <<}. */
        MERGE_KEY,
        ALIAS,
        END_OF_SECTION
    }

    static Token of(Type type, int line) {
        return opening(type, line, null);
    }

    static Token opening(Type type, int line, @Nullable String anchor) {
        return new Token(type, line, "", MissingNode.getInstance(), anchor);
    }

    /** How the depth of nesting changes with it. */
    int descent() {
        return switch (type) {
            case MAPPING, SEQUENCE -> 1;
            case END -> -1;
            default -> 0;
        };
    }
}
