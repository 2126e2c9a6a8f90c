package dev.taintd.kubernetes.yaml;

import dev.taintd.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * Looks ahead for the types of a section's documents. Sorted keys put {@code items} before {@code kind}, and the items
 * of a typed list cannot wait in memory until it comes. Only an item without a kind sets this second pass going.
 */
final class ListTypes {

    private final Section section;
    private @Nullable Tokens ahead;
    private int documentsPassed;
    private ObjectType last = ObjectType.NONE;

    ListTypes(Section section) {
        this.section = section;
    }

    /** @param document counted from 1 within the section, and never less than in an earlier call */
    ObjectType of(int document) {
        if (ahead == null) {
            ahead = Tokens.of(section);
        }
        for (; documentsPassed < document; documentsPassed++) {
            last = skim(ahead);
        }
        return last;
    }

    private static ObjectType skim(Tokens tokens) {
        Token first = tokens.next();
        if (first.type() != Token.Type.MAPPING) {
            skip(first, tokens);
            return ObjectType.NONE;
        }
        String apiVersion = "";
        String kind = "";
        for (Token key = tokens.next(); key.type() != Token.Type.END; key = tokens.next()) {
            skip(key, tokens);
            Token value = tokens.next();
            skip(value, tokens);
            apiVersion = key.text().equals("apiVersion") ? value.text() : apiVersion;
            kind = key.text().equals("kind") ? value.text() : kind;
        }
        return new ObjectType(apiVersion, kind);
    }

    private static void skip(Token first, Tokens tokens) {
        for (int depth = first.descent(); depth > 0; ) {
            Token token = tokens.next();
            depth += token.descent();
            if (depth >= Json.MAX_DEPTH) {
                throw DocumentException.tooDeep(token.line());
            }
        }
    }
}
