package dev.taintd.local.demo;

import dev.taintd.json.BundledYaml;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * script.yaml: bodies as the native API takes them.
 *
 * @param incidents happen in turn, round and round
 */
record Script(
        List<JsonNode> nodes,
        List<JsonNode> pods,
        List<JsonNode> daemonSets,
        List<JsonNode> jobs,
        List<JsonNode> drains,
        List<Act> opening,
        List<Act> incidents) {

    /** @param startsInSeconds makes what it adds a maintenance window */
    record Act(String by, JsonNode change, long startsInSeconds) {}

    static Script load() {
        return BundledYaml.read(Script.class, "script.yaml");
    }

    boolean hasDrain(String name) {
        return drains.stream().anyMatch(drain -> drain.path("name").asString().equals(name));
    }
}
