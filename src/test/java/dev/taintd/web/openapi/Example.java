package dev.taintd.web.openapi;

import dev.taintd.support.Api;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import tools.jackson.databind.JsonNode;

/** An operation of the document, to be called as its example says. */
record Example(String method, String path, JsonNode operation) {

    /** In the order in which Swagger UI lists them: by group, and then as written. */
    static List<Example> allOf(JsonNode document) {
        return document.get("tags")
                .valueStream()
                .flatMap(tag -> in(document, tag.get("name")).stream()
                        .filter(example -> example.operation.at("/tags/0").equals(tag.get("name"))))
                .toList();
    }

    /** Those that one group shows, which includes any that it borrows from others. */
    static List<Example> in(JsonNode document, JsonNode group) {
        List<Example> written = new ArrayList<>();
        document.get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) ->
                        written.add(new Example(method.toUpperCase(Locale.ROOT), path, operation))));
        return written.stream()
                .filter(example -> example.operation.path("tags").valueStream().anyMatch(group::equals))
                .toList();
    }

    String id() {
        return operation.get("operationId").asString();
    }

    /** By content type; the first is the one that Swagger UI offers. */
    List<Map.Entry<String, JsonNode>> bodies() {
        return List.copyOf(operation.at("/requestBody/content").properties());
    }

    Api.Reply call(Api api, Map.Entry<String, JsonNode> body) {
        String target = path;
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        Api caller = body == null ? api : api.withHeader("Content-Type", body.getKey());
        for (JsonNode parameter : operation.path("parameters")) {
            JsonNode value = parameter.has("example") ? parameter.get("example") : parameter.at("/schema/default");
            if (value.isMissingNode()) {
                continue;
            }
            String name = parameter.get("name").asString();
            switch (parameter.get("in").asString()) {
                case "path" -> target = target.replace("{" + name + "}", value.asString());
                case "header" -> caller = caller.withHeader(name, value.asString());
                default ->
                    (value.isArray() ? value.valueStream() : Stream.of(value))
                            .forEach(one -> query.add(name + "=" + one.asString()));
            }
        }
        JsonNode example = body == null ? null : body.getValue().get("example");
        if (id().equals("completeDrainNode")) {
            // A person takes longer to get here than the drain takes to empty the node.
            String node = target.replace("/complete", "");
            Awaitility.await().until(() -> !api.get(node).text().matches(".*\"state\":\"(Waiting|Draining)\".*"));
        }
        return caller.call(
                method, target + query, example != null && example.isString() ? example.asString() : example);
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
