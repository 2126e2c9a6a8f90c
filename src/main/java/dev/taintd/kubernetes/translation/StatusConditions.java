package dev.taintd.kubernetes.translation;

import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Reads the {@code conditions} of an object's status. */
final class StatusConditions {

    private StatusConditions() {}

    static Optional<JsonNode> find(JsonNode status, String type) {
        return status.path("conditions")
                .valueStream()
                .filter(condition -> condition.path("type").stringValue("").equals(type))
                .findFirst();
    }

    /** Empty if it has no such condition. */
    static Optional<Boolean> isTrue(JsonNode status, String type) {
        return find(status, type)
                .map(condition -> condition.path("status").asString("").equalsIgnoreCase("True"));
    }
}
