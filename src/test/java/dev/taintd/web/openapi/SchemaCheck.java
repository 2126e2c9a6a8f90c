package dev.taintd.web.openapi;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialects;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Checks JSON against the document's schemas, more strictly than a client would: an undocumented field is a fault. */
final class SchemaCheck {

    private final SchemaRegistry registry = SchemaRegistry.withDefaultDialect(Dialects.getOpenApi30());
    private final JsonNode components;

    SchemaCheck(JsonNode document) {
        components = document.get("components").deepCopy();
        components.get("schemas").forEach(schema -> {
            if (schema.has("properties")) {
                ((ObjectNode) schema).put("additionalProperties", false);
            }
        });
    }

    List<String> faults(JsonNode schema, JsonNode json) {
        ObjectNode root = ((ObjectNode) schema).deepCopy().set("components", components);
        return registry.getSchema(root).validate(json).stream()
                .map(Object::toString)
                .toList();
    }
}
