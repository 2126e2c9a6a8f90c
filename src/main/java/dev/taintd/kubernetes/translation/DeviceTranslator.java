package dev.taintd.kubernetes.translation;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.DeviceClaim;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Effect;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Syntax;
import dev.taintd.model.Taint;
import dev.taintd.model.Toleration;
import dev.taintd.problem.Violation;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.NodeInput;
import dev.taintd.web.input.PodInput;
import dev.taintd.web.input.TaintInput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the kinds of resource.k8s.io. Their versions differ in shape, and the shape tells which one it is. */
record DeviceTranslator(Remarks remarks) {

    private static final Pattern NAMES_DRIVER =
            Pattern.compile("[\\s(]*device\\.driver\\s*==\\s*([\"'])(?<driver>[\\w.-]+)\\1[\\s)]*");

    private enum AllocationMode {
        ExactCount,
        All
    }

    private record Result(String request, DeviceId device, List<Toleration> tolerations) {}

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
                .map(wanted -> allocated(
                        wanted,
                        results.stream()
                                .filter(result -> result.request().equals(wanted.name()))
                                .toList()))
                .toList();
        return new Claim(new Metadata(in).namespaced(defaultNamespace).ref(), requests);
    }

    /** Kubernetes evicts by the tolerations in the allocation, which are those of the alternative that it chose. */
    private static Claim.Request allocated(DeviceClaim wanted, List<Result> results) {
        return new Claim.Request(
                results.isEmpty()
                        ? wanted
                        : new DeviceClaim(
                                wanted.name(),
                                wanted.driver(),
                                wanted.count(),
                                results.get(0).tolerations()),
                results.stream().map(Result::device).toList());
    }

    /** CEL is not run. A selector that is a chain of conditions, one of which names the driver, still tells that much. */
    DeviceClass deviceClass(Input in) {
        String name = new Metadata(in).clusterScoped().name();
        Input spec = in.get("spec");
        List<String> conditions = spec
                .get("selectors")
                .list(
                        PodInput.MAX_CLAIMS,
                        selector -> selector.get("cel").get("expression").text())
                .stream()
                .flatMap(expression -> Stream.of("||", "?", "!(").anyMatch(expression::contains)
                        ? Stream.of(expression)
                        : Stream.of(expression.split("&&", -1)))
                .toList();
        List<String> drivers = conditions.stream()
                .map(NAMES_DRIVER::matcher)
                .filter(Matcher::matches)
                .map(match -> match.group("driver").toLowerCase(Locale.ROOT))
                .filter(Syntax.NAME::accepts)
                .distinct()
                .toList();
        if (drivers.size() != 1) {
            remarks.notEvaluated("the selectors of DeviceClass " + name
                    + " do not plainly name one driver, so its name is taken for the driver's");
        } else if (conditions.size() > 1) {
            remarks.notEvaluated("of the selectors of DeviceClass " + name
                    + " only the driver is evaluated: any device of " + drivers.get(0) + " will do");
        }
        return new DeviceClass(
                name,
                drivers.size() == 1 ? drivers.get(0) : null,
                spec.get("extendedResourceName").optionalText(Syntax.KEY));
    }

    /** Kubernetes tells its clients to read an effect that they do not know as None. */
    HoldRequest taint(Input in) {
        String effect = in.json().path("effect").stringValue("");
        if (effect.isEmpty()
                || TaintInput.DEVICE.effects().stream()
                        .anyMatch(known -> known.name().equals(effect))) {
            return TaintInput.DEVICE.taint(in);
        }
        remarks.notEvaluated("the device taint effect " + Violation.quote(effect) + " is unknown, and is read as None");
        return HoldRequest.of(new Taint(
                in.get("key").required().text(Syntax.KEY), in.get("value").text(Syntax.VALUE), Effect.None));
    }

    /** Kubernetes compares the names of drivers without regard to case. */
    static String driver(Input in) {
        return requireNonNullElse(in.parsed(name -> Syntax.NAME.checked(name.toLowerCase(Locale.ROOT))), "");
    }

    private NodeRequest.DeviceRequest device(Input in, String driver, String pool) {
        // Until v1beta2 a device's details stood under "basic".
        Input details = in.json().has("basic") ? in.get("basic") : in;
        if (details.json().path("allowMultipleAllocations").booleanValue(false)) {
            remarks.notEvaluated("allowMultipleAllocations is not evaluated: each device serves one pod at a time");
        }
        return new NodeRequest.DeviceRequest(
                new DeviceId(in.get("name").required().text(Syntax.NAME), driver, pool),
                List.copyOf(details.get("taints").list(TaintInput.DEVICE.limit(), this::taint).stream()
                        .collect(Collectors.toMap(
                                request -> request.taint().withValue(""),
                                request -> request,
                                (first, repeated) -> first,
                                LinkedHashMap::new))
                        .values()));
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
                        pool),
                TaintInput.DEVICE.tolerations(in.get("tolerations")));
    }
}
