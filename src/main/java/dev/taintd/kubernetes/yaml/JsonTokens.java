package dev.taintd.kubernetes.yaml;

import dev.taintd.json.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** JSON values, one after another. Jackson reads them many times faster than a YAML parser does. */
final class JsonTokens implements Tokens {

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    // One more, so that Trees meets the limit first and names it.
                    .maxNestingDepth(Json.MAX_DEPTH + 1)
                    .maxStringLength(Limits.CHARACTERS_PER_VALUE)
                    .build())
            .build();

    private final JsonParser parser;
    private final int linesBefore;

    JsonTokens(Section section) {
        this.parser = JSON.createParser(ObjectReadContext.empty(), section.text(), section.start(), section.length());
        this.linesBefore = section.firstLine() - 1;
    }

    /** Null if the whole section is JSON. */
    static @Nullable DocumentException firstFlaw(Section section) {
        JsonTokens tokens = new JsonTokens(section);
        try (JsonParser parser = tokens.parser) {
            try {
                while (parser.nextToken() != null) {
                    parser.skipChildren();
                }
                return null;
            } catch (JacksonException unreadable) {
                return tokens.failure(unreadable);
            }
        }
    }

    @Override
    public Token next() {
        try {
            JsonToken token = parser.nextToken();
            int line = linesBefore + parser.currentTokenLocation().getLineNr();
            if (token == null) {
                return Token.of(Token.Type.END_OF_SECTION, line);
            }
            return switch (token) {
                case START_OBJECT -> Token.of(Token.Type.MAPPING, line);
                case START_ARRAY -> Token.of(Token.Type.SEQUENCE, line);
                case END_OBJECT, END_ARRAY -> Token.of(Token.Type.END, line);
                default -> new Token(Token.Type.SCALAR, line, parser.getString(), scalar(token), null);
            };
        } catch (JacksonException unreadable) {
            throw failure(unreadable);
        } catch (NumberFormatException outOfRange) {
            throw DocumentException.unreadable(currentLine(), "a number is too large to read");
        }
    }

    private JsonNode scalar(JsonToken token) {
        return switch (token) {
            case VALUE_NUMBER_INT -> NODES.numberNode(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDecimalValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(token == JsonToken.VALUE_TRUE);
            case VALUE_NULL -> NODES.nullNode();
            default -> NODES.stringNode(parser.getString());
        };
    }

    private DocumentException failure(JacksonException cause) {
        return cause instanceof StreamConstraintsException
                ? DocumentException.invalid(currentLine(), Json.reason(cause))
                : DocumentException.unreadable(currentLine(), "not valid JSON: " + Json.reason(cause));
    }

    private int currentLine() {
        return linesBefore + parser.currentLocation().getLineNr();
    }
}
