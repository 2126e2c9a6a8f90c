package dev.taintd.kubernetes.api;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.translation.FieldType;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.MediaType;
import tools.jackson.databind.node.ObjectNode;

/** The OpenAPI v3 document of one group. It is made on demand and not kept, as kubectl asks for it once a command. */
final class OpenApiDocument {

    private static final String KIND_EXTENSION = "x-kubernetes-group-version-kind";

    private final ObjectNode document = Json.MAPPER.createObjectNode().put("openapi", "3.0.0");
    private final ObjectNode paths = document.putObject("paths");
    private final ObjectNode schemas = document.putObject("components").putObject("schemas");

    private OpenApiDocument() {}

    static ObjectNode index(List<String> groups) {
        ObjectNode index = Json.MAPPER.createObjectNode();
        for (String group : groups) {
            index.withObjectProperty("paths")
                    .putObject(root(group))
                    .put("serverRelativeURL", "/openapi/v3/" + root(group));
        }
        return index;
    }

    static ObjectNode of(String group) {
        OpenApiDocument api = new OpenApiDocument();
        api.document.putObject("info").put("title", "taintd").put("version", DiscoveryController.VERSION.gitVersion());
        ApiResource.inGroup(group).forEach(api::describe);
        return api.document;
    }

    private void describe(ApiResource resource) {
        FieldType shape = resource.shape();
        ObjectNode schema = schema(shape);
        schemas.withObjectProperty(shape.name()).putArray(KIND_EXTENSION).add(kind(resource));
        String collection = "/" + root(resource.group()) + (resource.namespaced() ? "/namespaces/{namespace}/" : "/")
                + resource.plural();
        String member = collection + "/{name}";
        for (String parameter :
                List.of("labelSelector", "fieldSelector", "limit", "continue", "resourceVersion", "watch")) {
            parameter(operation(collection, "get", resource), parameter, "query");
        }
        operation(member, "get", resource)
                .withObject("/responses/200/content")
                .putObject(MediaType.APPLICATION_JSON_VALUE)
                .set("schema", schema);
        if (resource.writable()) {
            takesBody(operation(collection, "post", resource), schema, MediaType.APPLICATION_JSON_VALUE);
            takesBody(operation(member, "put", resource), schema, MediaType.APPLICATION_JSON_VALUE);
            // Were the strategic type named, kubectl would look here for merge keys. This way it uses its own.
            takesBody(operation(member, "patch", resource), Json.MAPPER.createObjectNode(), "application/*");
            parameter(operation(member, "delete", resource), "dryRun", "query");
        }
        parameter(paths.withObjectProperty(member), "name", "path");
        if (resource.namespaced()) {
            Stream.of(collection, member)
                    .forEach(path -> parameter(paths.withObjectProperty(path), "namespace", "path"));
        }
    }

    private ObjectNode operation(String path, String method, ApiResource resource) {
        ObjectNode operation = paths.withObjectProperty(path).withObjectProperty(method);
        operation
                .withObjectProperty("responses")
                .withObjectProperty(method.equals("post") ? "201" : "200")
                .put("description", "Success");
        return operation.set(KIND_EXTENSION, kind(resource));
    }

    /** By the parameter fieldValidation kubectl knows that it can leave the checking to the server. */
    private static void takesBody(ObjectNode operation, ObjectNode schema, String mediaType) {
        parameter(operation, "dryRun", "query");
        parameter(operation, "fieldValidation", "query");
        operation
                .putObject("requestBody")
                .putObject("content")
                .putObject(mediaType)
                .set("schema", schema);
    }

    private static void parameter(ObjectNode owner, String name, String place) {
        owner.withArrayProperty("parameters")
                .addObject()
                .put("name", name)
                .put("in", place)
                .put("required", place.equals("path"))
                .putObject("schema")
                .put("type", "string");
    }

    private ObjectNode schema(FieldType shape) {
        ObjectNode schema = Json.MAPPER.createObjectNode();
        return switch (shape.form()) {
            case STRING, QUANTITY -> schema.put("type", "string");
            case BOOLEAN -> schema.put("type", "boolean");
            case INT32 -> schema.put("type", "integer").put("format", "int32");
            case INT64 -> schema.put("type", "integer").put("format", "int64");
            case INT_OR_STRING -> schema.put("x-kubernetes-int-or-string", true);
            case LIST -> schema.put("type", "array").set("items", schema(shape.element()));
            case MAP -> schema.put("type", "object").set("additionalProperties", schema(shape.element()));
            case OBJECT -> {
                if (!schemas.has(shape.name())) {
                    ObjectNode properties = schemas.putObject(shape.name())
                            .put("type", "object")
                            .putObject("properties");
                    shape.fields().forEach((name, field) -> properties.set(name, schema(field)));
                }
                yield schema.put("$ref", "#/components/schemas/" + shape.name());
            }
        };
    }

    private static ObjectNode kind(ApiResource resource) {
        return Json.MAPPER
                .createObjectNode()
                .put("group", resource.group())
                .put("kind", resource.kind())
                .put("version", ApiResource.VERSION);
    }

    private static String root(String group) {
        return (group.isEmpty() ? "api/" : "apis/" + group + "/") + ApiResource.VERSION;
    }
}
