package dev.taintd.kubernetes.api.reading;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.Column;
import dev.taintd.problem.ProblemType;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** How a reader has asked to see objects: as they are, or as the rows of a Table. */
record Presentation<T>(Source<T> source, Style style, String includeObject) {

    enum Style {
        OBJECTS,
        AS_APPLIED,
        METADATA,
        TABLE
    }

    private record ColumnDefinition(String name, String type, String format, String description, int priority) {}

    private static final String META_V1 = "meta.k8s.io/v1";

    static <T> Presentation<T> of(HttpServletRequest request, Source<T> source) {
        return new Presentation<>(
                source, style(request), requireNonNullElse(request.getParameter("includeObject"), "Metadata"));
    }

    /** One object on its own, as a GET or a watch event has it. */
    ObjectNode single(T item, Instant now) {
        if (style != Style.TABLE) {
            return entry(item, now);
        }
        ObjectNode table = listHead();
        table.putObject("metadata").put("resourceVersion", source.meta(item).version());
        table.putArray(entriesField()).add(entry(item, now));
        return table;
    }

    /** An object that holds nothing but a version. */
    ObjectNode bookmark(long version) {
        ObjectNode object = style == Style.TABLE ? listHead() : blank();
        object.putObject("metadata").put("resourceVersion", Long.toString(version));
        return object;
    }

    /** A list without its entries and its metadata. */
    ObjectNode listHead() {
        if (style != Style.TABLE) {
            ObjectNode list = blank();
            return list.put("kind", list.path("kind").stringValue() + "List");
        }
        ObjectNode table = Json.MAPPER.createObjectNode().put("kind", "Table").put("apiVersion", META_V1);
        ArrayNode definitions = table.putArray("columnDefinitions");
        for (Column<T> column : source.columns()) {
            // By the format "name" kubectl knows where to put the kind, as in pod/web.
            String format = column.name().equals("Name") ? "name" : "";
            definitions.addPOJO(new ColumnDefinition(column.name(), "string", format, "", column.wide() ? 1 : 0));
        }
        return table;
    }

    String entriesField() {
        return style == Style.TABLE ? "rows" : "items";
    }

    ObjectNode entry(T item, Instant now) {
        return switch (style) {
            case OBJECTS -> source.show(item);
            case AS_APPLIED -> source.showAsApplied(item);
            case METADATA -> metadata(item);
            case TABLE -> row(item, now);
        };
    }

    private ObjectNode row(T item, Instant now) {
        ObjectNode row = Json.MAPPER.createObjectNode();
        ArrayNode cells = row.putArray("cells");
        source.columns().forEach(column -> cells.add(column.cell().apply(item, now)));
        return switch (includeObject) {
            case "None" -> row;
            case "Object" -> row.set("object", source.show(item));
            default -> row.set("object", metadata(item));
        };
    }

    private ObjectNode metadata(T item) {
        return partial().set("metadata", source.show(item).path("metadata"));
    }

    private ObjectNode blank() {
        return style == Style.METADATA ? partial() : source.resource().newObject();
    }

    private static ObjectNode partial() {
        return Json.MAPPER
                .createObjectNode()
                .put("kind", "PartialObjectMetadata")
                .put("apiVersion", META_V1);
    }

    private static Style style(HttpServletRequest request) {
        for (String offer :
                requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "").split(",", -1)) {
            List<String> parts = List.of(offer.replace(" ", "").split(";", -1));
            if (!List.of("", "*/*", "application/*", MediaType.APPLICATION_JSON_VALUE)
                    .contains(parts.get(0))) {
                continue;
            }
            if (parts.containsAll(List.of("as=Table", "v=v1"))) {
                return Style.TABLE;
            }
            if (parts.contains("v=v1")
                    && (parts.contains("as=PartialObjectMetadata") || parts.contains("as=PartialObjectMetadataList"))) {
                return Style.METADATA;
            }
            if (parts.stream().noneMatch(part -> part.startsWith("as="))) {
                return "kubectl apply".equals(request.getHeader("Kubectl-Command")) ? Style.AS_APPLIED : Style.OBJECTS;
            }
        }
        throw ProblemType.NOT_ACCEPTABLE.because(
                "taintd answers with application/json, as objects, their metadata or a Table");
    }
}
