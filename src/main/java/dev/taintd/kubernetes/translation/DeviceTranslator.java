package dev.taintd.kubernetes.translation;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.DeviceClaim;
import dev.taintd.model.DeviceId;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Syntax;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.NodeInput;
import dev.taintd.web.input.PodInput;
import dev.taintd.web.input.TaintInput;
import java.util.List;
import java.util.Locale;

/** Reads the kinds of resource.k8s.io. Their versions differ in shape, and the shape tells which one it is. */
record DeviceTranslator(Remarks remarks) {

    private enum AllocationMode {
        ExactCount,
        All
    }

    private record Result(String request, DeviceId device) {}

    Slice slice(Input in) {
        Input spec = in.get("spec");
        String driver = driver(spec.get("driver").required());
        Input poolField = spec.get("pool");
        String node = spec.get("nodeName").optionalText(Syntax.NAME);
        String pool = requireNonNullElse(NodeInput.pool(poolField.get("name")), requireNonNullElse(node, ""));
        List<NodeRequest.DeviceRequest> devices = spec.get("devices")
                .distinctList(
                        NodeInput.MAX_DEVICES,
                        device -> device(device, driver, pool),
                        NodeRequest.DeviceRequest::id,
                        "devices must be unique by name");
        long generation = requireNonNullElse(poolField.get("generation").number(0, Long.MAX_VALUE), 0L);
        return new Slice(new Metadata(in).clusterScoped().name(), node, driver, pool, generation, devices);
    }

    /** @param spec a claim's own, or the one inside a template */
    Claim claim(Input in, Input spec, String defaultNamespace) {
        Input devices = spec.get("devices");
        if (!devices.json().path("constraints").isEmpty()) {
            remarks.notEvaluated("the constraints between a claim's devices are not evaluated");
        }
        List<Result> results = in.get("status")
                .get("allocation")
                .get("devices")
                .get("results")
                .list(NodeInput.MAX_DEVICES, DeviceTranslator::result);
        List<Claim.Request> requests = devices
                .get("requests")
                .distinctList(PodInput.MAX_CLAIMS, this::request, DeviceClaim::name, "requests must be unique by name")
                .stream()
                .map(wanted -> new Claim.Request(
                        wanted,
                        results.stream()
                                .filter(result -> result.request().equals(wanted.name()))
                                .map(Result::device)
                                .toList()))
                .toList();
        return new Claim(new Metadata(in).namespaced(defaultNamespace).ref(), requests);
    }

    /** Kubernetes compares the names of drivers without regard to case. */
    static String driver(Input in) {
        return requireNonNullElse(in.parsed(name -> Syntax.NAME.checked(name.toLowerCase(Locale.ROOT))), "");
    }

    private static NodeRequest.DeviceRequest device(Input in, String driver, String pool) {
        // Until v1beta2 a device's details stood under "basic".
        Input details = in.json().has("basic") ? in.get("basic") : in;
        return new NodeRequest.DeviceRequest(
                new DeviceId(in.get("name").required().text(Syntax.NAME), driver, pool),
                TaintInput.DEVICE.taints(details.get("taints")));
    }

    private DeviceClaim request(Input in) {
        String name = in.get("name").required().text(Syntax.NAMESPACE);
        List<Input> alternatives = in.get("firstAvailable").list(PodInput.MAX_CLAIMS, alternative -> alternative);
        if (alternatives.size() > 1) {
            remarks.notEvaluated(
                    "of the firstAvailable alternatives of request " + name + ", only the first is evaluated");
        }
        // Until v1beta2 there was no "exactly": its fields stood in the request itself.
        Input exact = in.json().has("exactly") ? in.get("exactly") : in;
        Input details = alternatives.isEmpty() ? exact : alternatives.get(0);
        if (!details.json().path("selectors").isEmpty()) {
            remarks.notEvaluated(
                    "the CEL selectors of request " + name + " are not evaluated: any device of its driver will do");
        }
        if (details.get("allocationMode").oneOf(List.of(AllocationMode.values())) == AllocationMode.All) {
            remarks.notEvaluated("allocationMode All is not evaluated: request " + name + " asks for one device");
        }
        if (details.get("adminAccess").flag(false)) {
            remarks.notEvaluated("adminAccess is not evaluated: request " + name + " takes its devices for itself");
        }
        return new DeviceClaim(
                name,
                details.get("deviceClassName").required().text(Syntax.NAME),
                requireNonNullElse(details.get("count").integer(1, NodeInput.MAX_DEVICES), 1),
                TaintInput.DEVICE.tolerations(details.get("tolerations")));
    }

    private static Result result(Input in) {
        // An alternative of firstAvailable is named request/alternative.
        String request = in.get("request").text().split("/", -1)[0];
        String pool = requireNonNullElse(NodeInput.pool(in.get("pool").required()), "");
        return new Result(
                request,
                new DeviceId(
                        in.get("device").required().text(Syntax.NAME),
                        driver(in.get("driver").required()),
                        pool));
    }
}
