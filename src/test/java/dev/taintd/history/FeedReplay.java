package dev.taintd.history;

import dev.taintd.support.Api;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Says which holds were in force at a time from the feed alone, as a user had to before there was a history. */
public record FeedReplay(List<JsonNode> events) {

    public static FeedReplay of(Api api) {
        return new FeedReplay(api.get("/v1/events?limit=5000")
                .ok()
                .path("items")
                .valueStream()
                .filter(event -> event.path("type").asString().startsWith("dev.taintd.node."))
                .toList());
    }

    public static List<String> remembered(Api api, Instant time) {
        return api.get("/v1/holds?limit=5000&at=" + time)
                .ok()
                .path("items")
                .valueStream()
                .map(hold -> name(hold.path("node").asString(), hold.path("device"), hold, hold))
                .sorted()
                .toList();
    }

    public List<String> inForceAt(Instant time) {
        Map<String, JsonNode> nodes = new TreeMap<>();
        for (JsonNode event : events) {
            if (isBy(event.path("time"), time)) {
                nodes.compute(
                        event.path("subject").asString(),
                        (name, old) ->
                                event.path("type").asString().endsWith("deleted") ? null : event.at("/data/node"));
            }
        }
        List<String> holds = new ArrayList<>();
        nodes.forEach((name, node) -> Stream.concat(
                        Stream.of(node), node.path("devices").valueStream())
                .forEach(carrier -> {
                    for (JsonNode taint : carrier.path("taints")) {
                        taint.path("holds")
                                .valueStream()
                                .filter(hold -> (!hold.has("startsAt") || isBy(hold.path("startsAt"), time))
                                        && !isBy(hold.path("expiresAt"), time))
                                .forEach(hold -> holds.add(name(name, carrier, taint, hold)));
                    }
                }));
        return holds.stream().sorted().toList();
    }

    private static boolean isBy(JsonNode field, Instant time) {
        return field.isString() && !Instant.parse(field.asString()).isAfter(time);
    }

    private static String name(String node, JsonNode carrier, JsonNode taint, JsonNode hold) {
        return String.join(
                " ",
                node,
                carrier.has("driver") ? carrier.path("name").asString() : "-",
                taint.path("key").asString(),
                taint.path("effect").asString(),
                hold.path("holder").asString());
    }
}
