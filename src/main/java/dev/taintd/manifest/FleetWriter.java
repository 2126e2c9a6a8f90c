package dev.taintd.manifest;

import static java.util.Objects.requireNonNull;

import dev.taintd.admission.Namespaces;
import dev.taintd.admission.PriorityClasses;
import dev.taintd.admission.RuntimeClasses;
import dev.taintd.input.NodeInput;
import dev.taintd.manifest.translation.Slice;
import dev.taintd.model.Device;
import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Written;
import dev.taintd.node.Nodes;
import dev.taintd.problem.Fault;
import dev.taintd.problem.Problem;
import dev.taintd.store.Draft;
import dev.taintd.taintrule.DeviceTaintRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Writes the world that a manifest's pods meet into a draft: the real one when applying, a discarded one when judging. */
@Component
class FleetWriter {

    /** Runs each write, and so learns its result. */
    interface Writes {
        <T> void each(List<Entry<T>> entries, Function<T, Written<?>> write);
    }

    private final Namespaces namespaces;
    private final RuntimeClasses runtimeClasses;
    private final PriorityClasses priorityClasses;
    private final Nodes nodes;
    private final DeviceTaintRules deviceTaintRules;

    FleetWriter(
            Namespaces namespaces,
            RuntimeClasses runtimeClasses,
            PriorityClasses priorityClasses,
            Nodes nodes,
            DeviceTaintRules deviceTaintRules) {
        this.namespaces = namespaces;
        this.runtimeClasses = runtimeClasses;
        this.priorityClasses = priorityClasses;
        this.nodes = nodes;
        this.deviceTaintRules = deviceTaintRules;
    }

    void writeNodesAndPolicies(Draft draft, Manifest manifest, Writes writes) {
        writes.each(manifest.namespaces, namespace -> namespaces.put(draft, namespace));
        writes.each(manifest.runtimeClasses, runtimeClass -> runtimeClasses.put(draft, runtimeClass));
        writes.each(manifest.priorityClasses, priorityClass -> priorityClasses.put(draft, priorityClass));
        writes.each(manifest.deviceTaintRules, rule -> deviceTaintRules.put(draft, rule));
        writes.each(manifest.nodes, node -> node(draft, node));
    }

    /** Adds the slice's devices to its node. The node's other devices may come from other slices, so they stay. */
    Written<Node> slice(Draft draft, Slice slice) {
        draft.caller().requireTainter();
        String name = requireNonNull(slice.node());
        Node node = draft.fleet()
                .node(name)
                .orElseThrow(() -> Problem.invalid("/nodeName", "node " + Fault.quote(name) + " is not registered"));
        Map<DeviceId, NodeRequest.DeviceRequest> devices = new LinkedHashMap<>();
        node.devices()
                .forEach(device -> devices.put(device.id(), new NodeRequest.DeviceRequest(device.id(), List.of())));
        for (NodeRequest.DeviceRequest device : slice.devices()) {
            List<HeldTaint> stored =
                    node.device(device.id()).map(Device::taints).orElse(List.of());
            devices.put(
                    device.id(), new NodeRequest.DeviceRequest(device.id(), updating(draft, stored, device.taints())));
        }
        if (devices.size() > NodeInput.MOST_DEVICES) {
            throw Problem.invalid(
                    "/devices", "node " + name + " may have at most " + NodeInput.MOST_DEVICES + " devices");
        }
        Written<Node> written = nodes.apply(
                draft,
                new NodeRequest(
                        Meta.of(node.ref()), false, Map.of(), List.of(), List.copyOf(devices.values()), null, null));
        boolean allNew = !slice.devices().isEmpty()
                && devices.size() == node.devices().size() + slice.devices().size();
        return allNew ? new Written<>(written.resource(), Written.Result.created) : written;
    }

    private Written<Node> node(Draft draft, NodeRequest node) {
        List<HeldTaint> stored =
                draft.fleet().node(node.meta().name()).map(Node::taints).orElse(List.of());
        List<HoldRequest> taints = updating(draft, stored, node.taints());
        return nodes.apply(
                draft,
                new NodeRequest(node.meta(), node.unschedulable(), node.capacity(), taints, List.of(), null, null));
    }

    /** A manifest may change the value of a taint that only its sender holds, and never that of another's hold. */
    private static List<HoldRequest> updating(Draft draft, List<HeldTaint> stored, List<HoldRequest> wanted) {
        List<String> senderAlone = List.of(draft.caller().name());
        return wanted.stream()
                .map(request -> HeldTaint.find(stored, request.taint())
                                .filter(held -> held.holders().equals(senderAlone))
                                .isPresent()
                        ? request.overwriting()
                        : request)
                .toList();
    }
}
