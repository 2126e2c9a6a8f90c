package dev.taintd.manifest.translation;

import dev.taintd.input.Input;
import dev.taintd.input.MetaInput;
import dev.taintd.model.Quantity;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sums a pod's requests as the Kubernetes scheduler does. */
final class Requests {

    static final int MOST_CONTAINERS = 1000;

    private record Container(Map<String, Quantity> requests, boolean sidecar) {}

    private Requests() {}

    /** The most that the pod needs at any point of its life, without overhead. */
    static Map<String, Quantity> of(Input spec) {
        Map<String, Quantity> running = Map.of();
        Map<String, Quantity> peak = new TreeMap<>();
        // Init containers run one after another, each beside the sidecars that started before it.
        for (Container init : containers(spec.get("initContainers"))) {
            Map<String, Quantity> meanwhile = sum(running, init.requests());
            raise(peak, meanwhile);
            running = init.sidecar() ? meanwhile : running;
        }
        for (Container container : containers(spec.get("containers"))) {
            running = sum(running, container.requests());
        }
        raise(peak, running);

        // Pod-level requests replace the sum; pod-level limits stand in only where no container asks.
        Input podLevel = spec.get("resources");
        MetaInput.quantities(podLevel.get("limits")).forEach(peak::putIfAbsent);
        peak.putAll(MetaInput.quantities(podLevel.get("requests")));
        return peak;
    }

    static Map<String, Quantity> sum(Map<String, Quantity> one, Map<String, Quantity> other) {
        Map<String, Quantity> sum = new TreeMap<>(one);
        other.forEach((resource, amount) -> sum.merge(resource, amount, Quantity::plus));
        return sum;
    }

    private static void raise(Map<String, Quantity> peak, Map<String, Quantity> amounts) {
        amounts.forEach((resource, amount) ->
                peak.merge(resource, amount, (one, other) -> one.compareTo(other) >= 0 ? one : other));
    }

    private static List<Container> containers(Input in) {
        return in.list(MOST_CONTAINERS, container -> {
            Input resources = container.get("resources");
            Map<String, Quantity> requests = new TreeMap<>(MetaInput.quantities(resources.get("limits")));
            requests.putAll(MetaInput.quantities(resources.get("requests")));
            return new Container(requests, container.get("restartPolicy").text().equals("Always"));
        });
    }
}
