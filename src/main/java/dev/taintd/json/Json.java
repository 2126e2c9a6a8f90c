package dev.taintd.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** The JSON dialect of requests, events and stored rows. */
public final class Json {

    public static final int MAX_DEPTH = 100;

    /** A parsed token takes far more heap than its text, so bytes alone do not bound a document. */
    private static final long MAX_TOKENS = 3_000_000;

    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            // Room for the envelopes that a stored document is wrapped in.
                            .maxNestingDepth(MAX_DEPTH + 10)
                            .maxTokenCount(MAX_TOKENS)
                            .build())
                    .build())
            .addModule(Timestamps.module())
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            // A row from before a field existed reads as if the field were empty.
            .withConfigOverride(
                    List.class, type -> type.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .withConfigOverride(Map.class, type -> type.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    public static final String MANIFEST_HINT = "; Kubernetes YAML goes to /v1/manifests";

    private static final Pattern MANIFEST = Pattern.compile("(?m)^\\W?(apiVersion|kind): ");
    private static final ObjectReader STRICT = MAPPER.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

    private Json() {}

    /** Parses a user's document, in UTF-8, UTF-16 or UTF-32. An empty one is a missing node. */
    public static JsonNode parse(byte[] body) {
        JsonNode document = parseUnchecked(body);
        requireStorable(document);
        return document;
    }

    /** For a document of which only {@link #storable} parts are kept. */
    public static JsonNode parseUnchecked(byte[] body) {
        try {
            return STRICT.readTree(body);
        } catch (StreamConstraintsException pastALimit) {
            throw ProblemException.invalid("", "is past a limit: " + reason(pastALimit));
        } catch (JacksonException unreadable) {
            TokenStreamLocation at = unreadable.getLocation();
            String place = at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
            boolean manifest = MANIFEST.matcher(new String(body, 0, Math.min(body.length, 4096), UTF_8))
                    .find();
            throw ProblemType.UNREADABLE.because(
                    "the body is not JSON" + place + ": " + reason(unreadable) + (manifest ? MANIFEST_HINT : ""));
        } catch (NumberFormatException outOfRange) {
            throw ProblemType.UNREADABLE.because("the body holds a number too large to read");
        }
    }

    /** At most so many characters, each of which PostgreSQL can keep. */
    public static String storable(String text, int longest) {
        return text.substring(0, Math.min(text.length(), longest)).replaceAll("[\\x00\\p{Cs}]", "\uFFFD");
    }

    /** What is wrong with the text. The parser's messages go on to name its own classes and options. */
    public static String reason(JacksonException failure) {
        String message = failure.getOriginalMessage();
        if (message.startsWith("Trailing token")) {
            return "more follows after the first value";
        }
        if (message.contains("(non-standard) comment")) {
            return "JSON has no comments";
        }
        return message.replaceFirst("(?s) \\((start marker|for \\w+ starting) at.*", "")
                .replaceFirst(", from `[^`]*`", "")
                .replaceFirst("(?s)[:;,]? \\(?(consider enabling|enable) `.*", "")
                .replaceAll(" \\([^()]*(`|Feature|\\[Source)[^()]*\\)", "")
                .replaceAll("`?(JsonToken\\.)?\\bVALUE_(STRING|NUMBER\\w*)`?", "a value");
    }

    /** Refuses what PostgreSQL cannot keep, and nesting past the limit. */
    public static void requireStorable(JsonNode document) {
        Violation fault = unstorable(document, 0);
        if (fault != null) {
            throw ProblemException.invalid(List.of(fault));
        }
    }

    public static boolean isStorable(String text) {
        for (int at = 0; at < text.length(); ) {
            int point = text.codePointAt(at);
            if (point == 0 || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
                return false;
            }
            at += Character.charCount(point);
        }
        return true;
    }

    public static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    /** A value as a reader of the API would see it. */
    public static JsonNode tree(Object value) {
        return MAPPER.readTree(write(value));
    }

    public static String pointer(String parent, String step) {
        return parent + "/" + step.replace("~", "~0").replace("/", "~1");
    }

    private static @Nullable Violation unstorable(JsonNode json, int depth) {
        if (json.isString()) {
            return isStorable(json.stringValue())
                    ? null
                    : new Violation("", "may not hold a NUL character or half a surrogate pair");
        }
        if (json.isContainer() && depth >= MAX_DEPTH) {
            return new Violation("", "is nested deeper than " + MAX_DEPTH + " levels");
        }
        for (int index = 0; json.isArray() && index < json.size(); index++) {
            Violation fault = unstorable(json.path(index), depth + 1);
            if (fault != null) {
                return new Violation("/" + index + fault.pointer(), fault.detail());
            }
        }
        for (Map.Entry<String, JsonNode> property : json.properties()) {
            if (!isStorable(property.getKey())) {
                return new Violation("", "has a key with a NUL character or half a surrogate pair");
            }
            Violation fault = unstorable(property.getValue(), depth + 1);
            if (fault != null) {
                return new Violation(pointer("", property.getKey()) + fault.pointer(), fault.detail());
            }
        }
        return null;
    }
}
