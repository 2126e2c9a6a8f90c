package dev.taintd.evaluation;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.NodeRequest;
import dev.taintd.model.PodRequest;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.node.NodeService;
import dev.taintd.problem.ProblemException;
import dev.taintd.rules.Host;
import dev.taintd.rules.Usage;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.NodeInput;
import dev.taintd.web.input.PodInput;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import tools.jackson.databind.JsonNode;

@Schema(
        name = "EvaluationRequest",
        description = "With neither `nodes` nor `nodeNames`, it is about the whole stored fleet.")
record EvaluationRequest(
        @Schema(description = "It may be empty, needs no name, and is admitted as if submitted.")
        PodRequest pod,

        String namespace,

        @Schema(description = "Imagined nodes, empty of pods.") @ArraySchema(minItems = 1)
        List<NodeRequest> nodes,

        @ArraySchema(minItems = 1) List<String> nodeNames,

        @Schema(description = "The most verdicts in the answer; by default 100.")
        int limit) {

    /** A taint takes some thirty times more heap than text. */
    private static final int MAX_PARTS = 250_000;

    static EvaluationRequest read(Input in, String defaultNamespace) {
        String namespace = requireNonNullElse(
                in.get("namespace").optionalText(Syntax.NAMESPACE), defaultNamespace(in, defaultNamespace));
        Input nodes = in.get("nodes");
        if (parts(nodes.json()) > MAX_PARTS) {
            throw ProblemException.invalid("/nodes", "may have at most " + MAX_PARTS + " taints and devices in all");
        }
        Input names = in.get("nodeNames");
        EvaluationRequest question = new EvaluationRequest(
                PodInput.hypothetical(in.get("pod"), namespace),
                namespace,
                nodes.distinctList(
                        NodeInput.MAX_NODES,
                        node -> NodeInput.node(node, Ref.of("")),
                        node -> node.meta().name(),
                        "nodes must be unique by name"),
                NodeInput.names(names),
                requireNonNullElse(in.get("limit").integer(0, Integer.MAX_VALUE), EvaluationService.DEFAULT_LIMIT));
        in.rejectOthers();
        if (nodes.written() && question.nodes.isEmpty()) {
            nodes.fault("may not be empty; leave it out to ask about the stored fleet");
        }
        if (nodes.written() && names.written()) {
            names.fault("cannot be given together with nodes");
        }
        return question;
    }

    List<Host> hosts(Fleet fleet, Instant now) {
        if (!nodes.isEmpty()) {
            return nodes.stream()
                    .map(node -> new Host(NodeService.imagine(node, now), Usage.NONE))
                    .sorted(Comparator.comparing(Host::name))
                    .toList();
        }
        return nodeNames.isEmpty() ? fleet.hosts() : fleet.requireHosts(nodeNames, "/nodeNames");
    }

    private static long parts(JsonNode carriers) {
        return carriers.valueStream()
                .mapToLong(carrier ->
                        carrier.path("taints").size() + carrier.path("devices").size() + parts(carrier.path("devices")))
                .sum();
    }

    /** A pod that was read back names its own. */
    private static String defaultNamespace(Input in, String otherwise) {
        JsonNode own = in.json().path("pod").path("namespace");
        return own.isString() && Syntax.NAMESPACE.accepts(own.stringValue()) ? own.stringValue() : otherwise;
    }
}
