package dev.taintd.kubernetes.api.protocol;

import dev.taintd.json.Json;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import java.util.Arrays;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns the few small objects that kubectl sends as protobuf into JSON. Field numbers are those of generated.proto. */
final class ProtobufBody {

    private static final byte[] MAGIC = {'k', '8', 's', 0};

    private ProtobufBody() {}

    static JsonNode read(byte[] body) {
        if (body.length == 0) {
            return MissingNode.getInstance();
        }
        if (body.length < MAGIC.length || !Arrays.equals(body, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw ProtobufMessage.malformed();
        }
        ProtobufMessage envelope = ProtobufMessage.parse(Arrays.copyOfRange(body, MAGIC.length, body.length));
        String kind = envelope.message(1).text(2);
        ProtobufMessage raw = envelope.message(2);
        ObjectNode object = Json.MAPPER.createObjectNode().put("kind", kind);
        switch (kind) {
            case "Namespace" -> metadata(raw.message(1), object);
            case "DeleteOptions" -> deleteOptions(raw, object);
            case "Eviction" -> {
                metadata(raw.message(1), object);
                deleteOptions(raw.message(2), object.putObject("deleteOptions"));
            }
            case "Binding" -> {
                metadata(raw.message(1), object);
                object.putObject("target")
                        .put("kind", raw.message(2).text(1))
                        .put("name", raw.message(2).text(3));
            }
            default ->
                throw ProblemType.UNSUPPORTED_MEDIA_TYPE.because("taintd reads a " + Violation.quote(kind)
                        + " only as JSON; set the client's content type to application/json");
        }
        Json.requireStorable(object);
        return object;
    }

    private static void metadata(ProtobufMessage message, ObjectNode object) {
        ObjectNode metadata = object.putObject("metadata");
        Map.of("name", 1, "generateName", 2, "namespace", 3, "uid", 5, "resourceVersion", 6)
                .forEach((field, number) -> {
                    if (!message.text(number).isEmpty()) {
                        metadata.put(field, message.text(number));
                    }
                });
        Map.of("labels", 11, "annotations", 12)
                .forEach((field, number) -> message.messages(number)
                        .forEach(entry -> metadata.withObjectProperty(field).put(entry.text(1), entry.text(2))));
    }

    private static void deleteOptions(ProtobufMessage message, ObjectNode options) {
        ProtobufMessage preconditions = message.message(2);
        options.putObject("preconditions")
                .put("uid", preconditions.text(1))
                .put("resourceVersion", preconditions.text(2));
        options.put("orphanDependents", message.flag(3)).put("propagationPolicy", message.text(4));
        message.texts(5).forEach(options.putArray("dryRun")::add);
    }
}
