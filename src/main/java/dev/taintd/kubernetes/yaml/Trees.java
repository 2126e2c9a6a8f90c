package dev.taintd.kubernetes.yaml;

import dev.taintd.json.Json;
import dev.taintd.problem.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Builds trees from tokens, within the limits. An alias shares its anchor's tree, and counts against every limit as if
 * it were written out.
 */
final class Trees {

    private record Anchored(JsonNode tree, int values, long characters, int height) {}

    private final Map<String, Anchored> anchors = new HashMap<>();
    private final AliasExpansion expansion;
    private final Tokens tokens;
    private Places places = new Places();
    private int values;
    private long characters;
    private int deepest;

    /** Anchors outlive the item of a List that they stand in, and so does what they hold. */
    private int anchoredValues;

    Trees(Tokens tokens, AliasExpansion expansion) {
        this.tokens = tokens;
        this.expansion = expansion;
    }

    Places places() {
        return places;
    }

    /** Builds an item of a List, which has limits and places of its own. */
    Tree item(Token first) {
        Places outerPlaces = places;
        int outerValues = values;
        int anchoredBefore = anchoredValues;
        places = new Places();
        Tree item = new Tree(value(first, 2), first.line(), places);
        places = outerPlaces;
        values = outerValues + Math.min(values - outerValues, anchoredValues - anchoredBefore);
        return item;
    }

    /** @param depth how many mappings and sequences lie around it */
    JsonNode value(Token first, int depth) {
        if (first.type() == Token.Type.ALIAS) {
            return expand(first, depth);
        }
        int valuesBefore = values;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = 0;
        count(first, 1, first.text().length() + 1, depth + first.descent());
        JsonNode tree = switch (first.type()) {
            case MAPPING -> mapping(depth, (key, value) -> false);
            case SEQUENCE -> sequence(depth);
            default -> storable(first).value();
        };
        if (first.anchor() != null) {
            anchors.put(
                    first.anchor(),
                    new Anchored(tree, values - valuesBefore, characters - charactersBefore, deepest - depth));
            anchoredValues += values - valuesBefore;
        }
        deepest = Math.max(deepest, deepestBefore);
        return tree;
    }

    /**
     * Reads on to the end of a mapping that has been opened.
     *
     * @param diverted sees each key with its value's first token, and may consume that value itself
     */
    ObjectNode mapping(int depth, BiPredicate<String, Token> diverted) {
        ObjectNode mapping = JsonNodeFactory.instance.objectNode();
        List<JsonNode> merged = new ArrayList<>(0);
        for (Token key = tokens.next(); key.type() != Token.Type.END; key = tokens.next()) {
            String name = key(key, depth + 1);
            if (name.startsWith("\u00A0") || name.startsWith("-\u00A0")) {
                throw DocumentException.unreadable(
                        key.line(), "a no-break space (U+00A0) does not indent; use plain spaces");
            }
            Token first = tokens.next();
            if (key.type() == Token.Type.MERGE_KEY) {
                merged.addAll(mappingsToMerge(first, depth));
            } else if (!diverted.test(name, first)) {
                JsonNode value = value(first, depth + 1);
                JsonNode earlier = mapping.replace(name, value);
                // Charts often repeat a label word for word, which leaves no doubt.
                if (earlier != null && !earlier.equals(value)) {
                    throw repeated(name, key.line());
                }
                places.note(mapping, name, key.line(), first);
            }
        }
        merged.forEach(source -> source.forEachEntry(mapping::putIfAbsent));
        return mapping;
    }

    static DocumentException repeated(String key, int line) {
        String hint = List.of("apiVersion", "kind", "metadata", "items").contains(key)
                ? "; documents need a line of --- between them"
                : "";
        return DocumentException.unreadable(line, "duplicate key " + Violation.quote(key) + hint);
    }

    private ArrayNode sequence(int depth) {
        ArrayNode sequence = JsonNodeFactory.instance.arrayNode();
        for (Token first = tokens.next(); first.type() != Token.Type.END; first = tokens.next()) {
            places.note(sequence, Integer.toString(sequence.size()), first.line(), first);
            sequence.add(value(first, depth + 1));
        }
        return sequence;
    }

    private String key(Token token, int depth) {
        if (token.type() == Token.Type.SCALAR && token.anchor() == null) {
            count(token, 0, token.text().length() + 1, depth);
            return storable(token).text();
        }
        JsonNode key = value(token, depth);
        if (key.isContainer()) {
            throw DocumentException.unreadable(
                    token.line(),
                    "a key must be a string, not a list or mapping; is this a {{ template }} not yet rendered?");
        }
        return key.asString();
    }

    /** Earlier ones win over later ones, and the mapping's own keys over all. */
    private List<JsonNode> mappingsToMerge(Token first, int depth) {
        JsonNode value = value(first, depth + 1);
        List<JsonNode> mappings = value.isArray() ? List.copyOf(value.values()) : List.of(value);
        if (!mappings.stream().allMatch(JsonNode::isObject)) {
            throw DocumentException.unreadable(first.line(), "the merge key << takes a mapping or a list of mappings");
        }
        return mappings;
    }

    private JsonNode expand(Token alias, int depth) {
        Anchored anchored = anchors.get(alias.text());
        if (anchored == null) {
            throw DocumentException.unreadable(
                    alias.line(),
                    "the alias " + Violation.quote("*" + alias.text())
                            + " has no complete anchor before it in its document");
        }
        expansion.add(anchored.characters(), alias.line());
        count(alias, anchored.values(), anchored.characters(), depth + anchored.height());
        return anchored.tree();
    }

    private void count(Token at, int moreValues, long moreCharacters, int depth) {
        values += moreValues;
        characters += moreCharacters;
        deepest = Math.max(deepest, depth);
        if (depth > Json.MAX_DEPTH) {
            throw DocumentException.tooDeep(at.line());
        }
        if (values > Limits.VALUES_PER_OBJECT) {
            throw DocumentException.tooLarge(
                    at.line(),
                    "one object may hold at most " + Limits.VALUES_PER_OBJECT
                            + " values, with its aliases written out");
        }
    }

    private static Token storable(Token scalar) {
        if (!Json.isStorable(scalar.text())) {
            throw DocumentException.invalid(
                    scalar.line(), "a string may not hold a NUL character or half a surrogate pair");
        }
        return scalar;
    }
}
