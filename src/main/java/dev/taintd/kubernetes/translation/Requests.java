package dev.taintd.kubernetes.translation;

import dev.taintd.model.Quantity;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sums a pod's requests as the Kubernetes scheduler does. */
final class Requests {

    private static final int MAX_CONTAINERS = 1000;

    private record Container(Map<String, Quantity> requests, boolean sidecar) {}

    private Requests() {}

    /** The most that the pod needs at any point of its life, without overhead. */
    static Map<String, Quantity> of(Input spec) {
        Map<String, Quantity> running = new TreeMap<>();
        Map<String, Quantity> peak = new TreeMap<>();
        // Init containers run one after another, each beside the sidecars that started before it.
        for (Container init : containers(spec.get("initContainers"))) {
            if (init.sidecar()) {
                add(running, init.requests());
            } else {
                init.requests().forEach((resource, amount) -> {
                    Quantity beside = running.get(resource);
                    raise(peak, resource, beside == null ? amount : amount.plus(beside));
                });
            }
        }
        containers(spec.get("containers")).forEach(container -> add(running, container.requests()));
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

    private static List<Container> containers(Input in) {
        return in.list(MAX_CONTAINERS, container -> {
            Input resources = container.get("resources");
            Map<String, Quantity> requests = new TreeMap<>(MetaInput.quantities(resources.get("limits")));
            requests.putAll(MetaInput.quantities(resources.get("requests")));
            return new Container(requests, container.get("restartPolicy").text().equals("Always"));
        });
    }
}
