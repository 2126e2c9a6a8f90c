package dev.taintd.kubernetes.translation;

import dev.taintd.model.Quantity;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Sums a pod's requests as the Kubernetes scheduler does. */
final class Requests {

    private static final int MAX_CONTAINERS = 1000;

    private record Container(Map<String, Quantity> requests, boolean sidecar) {}

    private Requests() {}

    /** The most that the pod needs at any point of its life, without overhead. */
    static Map<String, Quantity> of(Input spec, JsonNode status) {
        Map<String, Quantity> running = new TreeMap<>();
        Map<String, Quantity> peak = new TreeMap<>();
        // Init containers run one after another, each beside the sidecars that started before it.
        for (Container init : containers(spec.get("initContainers"), status, "initContainerStatuses")) {
            if (init.sidecar()) {
                add(running, init.requests());
            } else {
                init.requests().forEach((resource, amount) -> {
                    Quantity beside = running.get(resource);
                    raise(peak, resource, beside == null ? amount : amount.plus(beside));
                });
            }
        }
        containers(spec.get("containers"), status, "containerStatuses")
                .forEach(container -> add(running, container.requests()));
        running.forEach((resource, amount) -> raise(peak, resource, amount));

        // Pod-level requests replace the sum; pod-level limits stand in only where no container asks.
        Input podLevel = spec.get("resources");
        MetaInput.quantities(podLevel.get("limits")).forEach(peak::putIfAbsent);
        peak.putAll(MetaInput.quantities(podLevel.get("requests")));
        return peak;
    }

    static void add(Map<String, Quantity> total, Map<String, Quantity> amounts) {
        amounts.forEach((resource, amount) -> total.merge(resource, amount, Quantity::plus));
    }

    private static void raise(Map<String, Quantity> peak, String resource, Quantity amount) {
        peak.merge(resource, amount, (one, other) -> one.compareTo(other) >= 0 ? one : other);
    }

    /** During a resize a container takes the larger of what it asks and what it has, and only the latter if it can never get more. */
    private static List<Container> containers(Input in, JsonNode status, String statuses) {
        boolean infeasible = StatusConditions.find(status, "PodResizePending")
                .filter(condition -> condition.path("reason").stringValue("").equals("Infeasible"))
                .isPresent();
        Map<String, JsonNode> running = new HashMap<>();
        status.path(statuses)
                .valueStream()
                .filter(one -> one.hasNonNull("resources"))
                .forEach(one -> running.put(one.path("name").stringValue(""), one));
        return in.list(MAX_CONTAINERS, container -> {
            Input resources = container.get("resources");
            Map<String, Quantity> requests = new TreeMap<>(MetaInput.quantities(resources.get("limits")));
            requests.putAll(MetaInput.quantities(resources.get("requests")));
            JsonNode actual = running.get(container.json().path("name").stringValue(""));
            if (actual != null) {
                if (infeasible) {
                    requests.clear();
                }
                Stream.of(actual.at("/resources/requests"), actual.path("allocatedResources"))
                        .filter(JsonNode::isObject)
                        .map(amounts -> Input.read(amounts, MetaInput::quantities))
                        .forEach(amounts -> amounts.forEach((resource, amount) -> raise(requests, resource, amount)));
            }
            return new Container(requests, container.get("restartPolicy").text().equals("Always"));
        });
    }
}
