package dev.taintd.web;

import dev.taintd.json.Json;
import dev.taintd.json.Patch;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.web.input.Input;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A request's JSON body, parsed and within the limits, and not yet read as anything. */
public record Payload(JsonNode json, @Nullable String contentType) {

    public static final int MAX_BYTES = 1 << 20;
    public static final int MAX_FLEET_BYTES = 64 << 20;

    private static final String MERGE_PATCH = "application/merge-patch+json";
    private static final String JSON_PATCH = "application/json-patch+json";

    /** Besides any JSON type: what curl and other tools send when they are not told better. */
    private static final Set<String> UNLABELLED =
            Set.of("application/x-www-form-urlencoded", "application/octet-stream");

    public static Payload of(HttpServletRequest request, int largest) throws IOException {
        Payload payload = unchecked(request, largest);
        Json.requireStorable(payload.json);
        return payload;
    }

    /** For a body whose parts stand alone. Each must pass {@link Json#requireStorable} before it is kept. */
    public static Payload unchecked(HttpServletRequest request, int largest) throws IOException {
        String type = mediaType(request);
        if (type != null && !type.endsWith("json") && !UNLABELLED.contains(type)) {
            throw ProblemType.UNSUPPORTED_MEDIA_TYPE.because("this route takes application/json, not "
                    + Violation.quote(type) + (type.contains("yaml") ? Json.MANIFEST_HINT : ""));
        }
        return new Payload(Json.parseUnchecked(bytes(request, largest)), type);
    }

    /** Refuses a body that is too large without reading more of it than the limit. */
    public static byte[] bytes(HttpServletRequest request, int largest) throws IOException {
        long declared = request.getContentLengthLong();
        byte[] body = declared > largest
                ? new byte[0]
                : request.getInputStream().readNBytes(declared < 0 ? largest + 1 : (int) declared);
        if (declared > largest || body.length > largest) {
            throw ProblemType.TOO_LARGE.because("the body may have at most " + (largest >> 20) + " MiB");
        }
        return body;
    }

    public <T> T read(Function<Input, T> reader) {
        if (json.isMissingNode()) {
            throw ProblemType.UNREADABLE.because("the body is empty");
        }
        return readOrEmpty(reader);
    }

    /** For a body that may be left out. */
    public <T> T readOrEmpty(Function<Input, T> reader) {
        if (!json.isMissingNode() && !json.isObject() && !json.isString()) {
            throw ProblemException.invalid("", "the body must be a JSON object");
        }
        return Input.read(json, reader);
    }

    /** Applies this body to a resource as its reader sees it. Without a patch's content type, its shape decides. */
    public Payload patch(Object current) {
        if (json.isMissingNode()) {
            throw ProblemType.UNREADABLE.because("the body is empty");
        }
        if (contentType != null
                && contentType.contains("patch")
                && !List.of(MERGE_PATCH, JSON_PATCH).contains(contentType)) {
            throw ProblemType.UNSUPPORTED_MEDIA_TYPE.because("a patch is " + MERGE_PATCH + " or " + JSON_PATCH);
        }
        boolean operations = JSON_PATCH.equals(contentType) || (!MERGE_PATCH.equals(contentType) && json.isArray());
        JsonNode patched = (operations ? Patch.OPERATIONS : Patch.MERGE).apply(Json.tree(current), json);
        if (patched instanceof ObjectNode fields) {
            // Cleared fields stay in sight, so that a misspelt one is refused instead of clearing nothing.
            json.propertyNames().forEach(name -> fields.putIfAbsent(name, fields.nullNode()));
        }
        return new Payload(patched, null);
    }

    private static @Nullable String mediaType(HttpServletRequest request) {
        String header = request.getContentType();
        return header == null ? null : header.split(";", -1)[0].strip().toLowerCase(Locale.ROOT);
    }
}
