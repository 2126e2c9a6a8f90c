package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import tools.jackson.databind.JsonNode;

/** A JSON document that is kept as text, because taintd only hands it back. */
public record RawJson(@JsonValue @JsonRawValue String text) {

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static RawJson of(JsonNode document) {
        return new RawJson(document.toString());
    }
}
