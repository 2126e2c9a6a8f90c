package dev.taintd.kubernetes.api.protocol;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.json.Json;
import dev.taintd.json.Patch;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.web.Payload;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a request's body as a Kubernetes object, or as a patch to one. */
public final class Bodies {

    private static final String PROTOBUF = "application/vnd.kubernetes.protobuf";

    private Bodies() {}

    public static ObjectNode object(HttpServletRequest request, String kind) throws IOException {
        if (!(read(request) instanceof ObjectNode object)) {
            throw ProblemType.UNREADABLE.because("the body must be a " + kind + ", as a JSON object");
        }
        requireKind(object, kind);
        return object;
    }

    /** A missing node if there is no body. */
    public static JsonNode read(HttpServletRequest request) throws IOException {
        return mediaType(request).equals(PROTOBUF)
                ? ProtobufBody.read(Payload.bytes(request, Payload.MAX_BYTES))
                : Payload.of(request, Payload.MAX_BYTES).json();
    }

    /** @param change changes neither the object nor the patch */
    public record ObjectPatch(JsonNode json, UnaryOperator<JsonNode> change) {}

    public static ObjectPatch patch(HttpServletRequest request) throws IOException {
        BiFunction<JsonNode, JsonNode, JsonNode> method = switch (mediaType(request)) {
            case "application/strategic-merge-patch+json" -> StrategicMerge::apply;
            case "application/merge-patch+json" -> Patch.MERGE::apply;
            case "application/json-patch+json" -> Patch.KUBERNETES_OPERATIONS::apply;
            case "application/apply-patch+yaml", "application/apply-patch+cbor" ->
                throw ProblemType.UNSUPPORTED_MEDIA_TYPE.because(
                        "taintd does not serve server-side apply; use kubectl apply without --server-side");
            default ->
                throw ProblemType.UNSUPPORTED_MEDIA_TYPE.because(
                        "a patch is application/strategic-merge-patch+json, application/merge-patch+json or application/json-patch+json");
        };
        JsonNode patch = Json.parse(Payload.bytes(request, Payload.MAX_BYTES));
        if (patch.isMissingNode()) {
            throw ProblemType.UNREADABLE.because("the body is empty");
        }
        return new ObjectPatch(patch, object -> method.apply(object, patch).deepCopy());
    }

    public static void requireKind(JsonNode object, String kind) {
        requireAgreement("kind", object.path("kind"), kind);
    }

    /** A body may repeat what the URL says, and must not contradict it. */
    public static void requireAgreement(String what, JsonNode given, String fromUrl) {
        String text = given.stringValue("");
        if (!text.isEmpty() && !text.equals(fromUrl)) {
            throw ProblemType.UNREADABLE.because(
                    "the %1$s of the object (%2$s) does not match the %1$s on the URL (%3$s)"
                            .formatted(what, Violation.quote(text), Violation.quote(fromUrl)));
        }
    }

    private static String mediaType(HttpServletRequest request) {
        String header = requireNonNullElse(request.getContentType(), "");
        return header.split(";", -1)[0].strip().toLowerCase(Locale.ROOT);
    }
}
