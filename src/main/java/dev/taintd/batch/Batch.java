package dev.taintd.batch;

import dev.taintd.json.Json;
import dev.taintd.model.NodeRequest;
import dev.taintd.problem.ProblemException;
import dev.taintd.web.Payload;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.NodeInput;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A batch as it was read. An item that cannot be read keeps its place, with its refusal. */
record Batch(
        List<Item<NodeRequest>> nodes,
        List<Item<BatchRequest.NodeHeartbeat>> heartbeats,
        List<Item<BatchRequest.Finish>> finishes,
        List<Item<BatchRequest.NewPod>> pods) {

    static final int MAX_ITEMS = 5000;

    private static final int MAX_NAME_LENGTH = 253;

    /** Exactly one of the request and the refusal is set. */
    record Item<T>(
            String name, @Nullable T request, @Nullable ProblemException refusal) {}

    static Batch read(Input in) {
        int items = in.json()
                .valueStream()
                .filter(JsonNode::isArray)
                .mapToInt(JsonNode::size)
                .sum();
        if (items > MAX_ITEMS) {
            throw ProblemException.invalid("", "has %d items; the limit is %d".formatted(items, MAX_ITEMS));
        }
        Batch batch = new Batch(
                items(in.get("nodes"), "name", NodeInput::registration),
                items(in.get("heartbeats"), "node", BatchRequest.NodeHeartbeat::read),
                items(in.get("finishes"), "name", BatchRequest.Finish::read),
                items(in.get("pods"), "name", BatchRequest.NewPod::read));
        in.rejectOthers();
        return batch;
    }

    private static <T> List<Item<T>> items(Input list, String nameField, Function<Input, T> reader) {
        return list.list(MAX_ITEMS, entry -> {
            String name = entry.json().path(nameField).stringValue("");
            try {
                Json.requireStorable(entry.json());
                return new Item<>(name, new Payload(entry.json(), null).read(reader), null);
            } catch (ProblemException refused) {
                return new Item<>(Json.storable(name, MAX_NAME_LENGTH), null, refused);
            }
        });
    }
}
