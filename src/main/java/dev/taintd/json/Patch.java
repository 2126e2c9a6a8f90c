package dev.taintd.json;

import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import io.fabric8.zjsonpatch.JsonPatch;
import io.fabric8.zjsonpatch.JsonPatchException;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The standard ways to describe a change to a JSON document. */
public enum Patch {
    /** RFC 7386. */
    MERGE {
        @Override
        public JsonNode apply(JsonNode target, JsonNode patch) {
            if (!patch.isObject()) {
                throw ProblemException.invalid(
                        "",
                        "a merge patch must be an object; send a list of operations as application/json-patch+json");
            }
            return merge(target, patch);
        }
    },
    /** RFC 6902. */
    OPERATIONS {
        @Override
        public JsonNode apply(JsonNode target, JsonNode patch) {
            return applyAll(target, patch, false);
        }
    },
    /** As Kubernetes reads them: a field that is absent may be replaced, and tested for null. */
    KUBERNETES_OPERATIONS {
        @Override
        public JsonNode apply(JsonNode target, JsonNode patch) {
            return applyAll(target, patch, true);
        }
    };

    private static final int MAX_OPERATIONS = 1000;
    private static final int MAX_RESULT_LENGTH = 2 << 20;

    public abstract JsonNode apply(JsonNode target, JsonNode patch);

    private static JsonNode merge(JsonNode target, JsonNode patch) {
        if (!patch.isObject()) {
            return patch;
        }
        ObjectNode merged = Json.MAPPER
                .createObjectNode()
                .setAll(target instanceof ObjectNode fields ? fields : Json.MAPPER.createObjectNode());
        for (Map.Entry<String, JsonNode> field : patch.properties()) {
            if (field.getValue().isNull()) {
                merged.remove(field.getKey());
            } else {
                merged.set(field.getKey(), merge(target.path(field.getKey()), field.getValue()));
            }
        }
        return merged;
    }

    private static JsonNode applyAll(JsonNode target, JsonNode patch, boolean lenient) {
        if (!patch.isArray() || patch.size() > MAX_OPERATIONS) {
            throw ProblemException.invalid(
                    "", "a JSON patch must be a list of at most " + MAX_OPERATIONS + " operations");
        }
        JsonNode patched = target;
        for (int index = 0; index < patch.size(); index++) {
            JsonNode operation = patch.path(index);
            String op = lenient && isAbsentField(patched, operation.path("path").stringValue(""))
                    ? operation.path("op").stringValue("")
                    : "";
            if (!op.equals("test") || operation.hasNonNull("value")) {
                patched = applyOne(
                        patched,
                        op.equals("replace") ? ((ObjectNode) operation.deepCopy()).put("op", "add") : operation,
                        "/" + index);
            }
        }
        return patched;
    }

    private static boolean isAbsentField(JsonNode target, String path) {
        return path.startsWith("/")
                && target.at(path).isMissingNode()
                && target.at(path.substring(0, path.lastIndexOf('/'))).isObject();
    }

    private static JsonNode applyOne(JsonNode target, JsonNode operation, String pointer) {
        JsonNode patched;
        try {
            patched = JsonPatch.apply(Json.MAPPER.createArrayNode().add(operation), target);
        } catch (JsonPatchException
                | JacksonException
                | IllegalArgumentException
                | IllegalStateException
                | IndexOutOfBoundsException failed) {
            throw ProblemException.invalid(
                    pointer,
                    "the operation cannot be applied: "
                            + (failed instanceof JsonPatchException
                                    ? failed.getMessage()
                                    : "it needs a known op, and a path (and from) that is a JSON pointer into the document"));
        }
        Json.requireStorable(patched);
        // Each copy can double the document.
        if (operation.has("from") && patched.toString().length() > MAX_RESULT_LENGTH) {
            throw ProblemType.TOO_LARGE.because(
                    "the patch swells the document past " + MAX_RESULT_LENGTH + " characters");
        }
        return patched;
    }
}
