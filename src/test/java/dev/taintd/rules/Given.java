package dev.taintd.rules;

import dev.taintd.json.Json;
import dev.taintd.model.Meta;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Quantity;
import dev.taintd.model.Ref;
import dev.taintd.model.Taint;
import dev.taintd.model.Toleration;
import dev.taintd.node.NodeService;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.NodeInput;
import dev.taintd.web.input.PodInput;
import dev.taintd.web.input.TaintInput;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Tiny builders, so that a row of a table shows only what differs. JSON has single quotes. */
public final class Given {
    /** The default scoring. */
    public static final ResourceScoring LEAST_ALLOCATED = new ResourceScoring(
            null, List.of(new ResourceScoring.Weight(Quantity.CPU, 1), new ResourceScoring.Weight(Quantity.MEMORY, 1)));

    static final Instant NOW = Instant.parse("2031-03-01T12:00:00Z");

    private Given() {}

    static Instant second(long sinceNow) {
        return NOW.plusSeconds(sinceNow);
    }

    static Taint taint(String text) {
        return TaintInput.NODE.parse(text);
    }

    static Toleration toleration(String fields) {
        return spec("'tolerations': [{" + fields + "}]").tolerations().get(0);
    }

    static PodSpec spec(String fields) {
        return spec(parse("{" + fields + "}"));
    }

    static PodSpec spec(JsonNode pod) {
        return Input.read(pod, in -> PodInput.hypothetical(in, "team")).spec();
    }

    static Host host(String name, String fields) {
        return host(parse("{'name': '" + name + "'" + (fields.isEmpty() ? "" : ", " + fields) + "}"));
    }

    static Host host(JsonNode node) {
        return new Host(NodeService.imagine(Input.read(node, in -> NodeInput.node(in, Ref.of(""))), NOW), Usage.NONE);
    }

    static Judge judge(String fields) {
        return new Judge(spec(fields), NOW);
    }

    static Pod bound(String name, long since, String fields) {
        return new Pod(
                Meta.of(new Ref("team", name)),
                spec(fields),
                PodStatus.PENDING.bound("n", List.of(), second(since)),
                null);
    }

    static Host with(Host host, List<Pod> pods) {
        Host filled = host;
        for (Pod pod : pods) {
            filled = filled.plus(Demand.of(pod), 1);
        }
        return filled;
    }

    private static JsonNode parse(String singleQuoted) {
        return Json.MAPPER.readTree(singleQuoted.replace('\'', '"'));
    }
}
