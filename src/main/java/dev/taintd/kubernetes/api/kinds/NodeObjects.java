package dev.taintd.kubernetes.api.kinds;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Column;
import dev.taintd.model.Conditions;
import dev.taintd.model.Device;
import dev.taintd.model.DrainPart;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import dev.taintd.model.WellKnown;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** How a node looks as a Kubernetes object, and what of one is kept. */
final class NodeObjects {

    private static final String ROLE_PREFIX = "node-role.kubernetes.io/";

    /** The rest of a status is a kubelet's running report, which would only fill the heap. */
    private static final List<String> KEPT_STATUS = List.of("capacity", "allocatable", "addresses", "nodeInfo");

    /** Kubernetes always writes these, and typed clients need them. */
    private static final List<String> NODE_INFO = List.of(
            "architecture",
            "bootID",
            "containerRuntimeVersion",
            "kernelVersion",
            "kubeProxyVersion",
            "kubeletVersion",
            "machineID",
            "operatingSystem",
            "osImage",
            "systemUUID");

    private static final int MAX_DEVICES_NAMED = 32;

    static final List<Column<Node>> COLUMNS = List.of(
            Column.of("Name", Node::name),
            Column.of("Status", NodeObjects::summary),
            Column.of("Roles", NodeObjects::roles),
            Column.age("Age", Node::meta),
            Column.of(
                    "Version",
                    node -> Given.of(node.meta())
                            .at("/status/nodeInfo/kubeletVersion")
                            .stringValue("")),
            Column.wide(
                    "Taints",
                    node -> inOrder(node).stream()
                            .map(held -> held.taint().toString())
                            .collect(Collectors.joining(","))),
            Column.wide(
                    "Tainted Devices",
                    node -> taintedDevices(node)
                            .map(device -> device.id().name())
                            .collect(Collectors.joining(","))));

    private NodeObjects() {}

    /** The node without the windows that have not started: Kubernetes has no way to say "later". */
    static Node asOf(Node node, Instant now) {
        UnaryOperator<List<HeldTaint>> inForce =
                taints -> taints.stream().filter(held -> held.inForceAt(now)).toList();
        return node.withTaints(inForce.apply(node.taints()))
                .withDevices(device -> device.withTaints(inForce.apply(device.taints())));
    }

    static ObjectNode show(Node node) {
        ObjectNode object = Given.show(ApiResource.NODES, node.meta());
        ObjectNode spec = object.withObjectProperty("spec");
        if (!spec.path("taints").isEmpty()) {
            spec.remove("taints");
        }
        inOrder(node).forEach(held -> spec.withArrayProperty("taints").add(taint(held)));
        if (node.unschedulable()) {
            spec.put("unschedulable", true);
        }
        ObjectNode status = object.withObjectProperty("status");
        if (!Input.read(
                        status.path(status.path("allocatable").isEmpty() ? "capacity" : "allocatable"),
                        MetaInput::quantities)
                .equals(node.capacity())) {
            status.set("capacity", Json.tree(node.capacity()));
            status.set("allocatable", Json.tree(node.capacity()));
        }
        if (status.get("nodeInfo") instanceof ObjectNode info) {
            NODE_INFO.forEach(field -> info.putIfAbsent(field, info.stringNode("")));
        }
        status.set(
                "conditions",
                Json.tree(Stream.of(deviceCondition(node), drainConditions(node), conditions(node).stream())
                        .flatMap(part -> part)
                        .toList()));
        return object;
    }

    /** Without the times, and without the taint that only mirrors the cordon. */
    static ObjectNode showAsApplied(Node node) {
        ObjectNode object = show(node);
        if (object.at("/spec/taints") instanceof ArrayNode taints) {
            taints.removeIf(taint -> taint.has("timeAdded")
                    && WellKnown.UNSCHEDULABLE.equals(taint.path("key").stringValue("")));
            taints.forEach(taint -> ((ObjectNode) taint).remove("timeAdded"));
        }
        return object;
    }

    /** Of the taints and the cordon it keeps only an empty list or a false, as kubectl apply would miss them. */
    static ObjectNode rest(ObjectNode object) {
        ObjectNode rest = Given.rest(object);
        ObjectNode spec = rest.withObjectProperty("spec");
        if (!spec.path("taints").isEmpty()) {
            spec.remove("taints");
        }
        if (spec.path("unschedulable").booleanValue(false)) {
            spec.remove("unschedulable");
        }
        rest.set("status", object.deepCopy().withObjectProperty("status").retain(KEPT_STATUS));
        return rest;
    }

    /** The core keeps taints oldest first. A writer who lists them otherwise, as kubectl taint does, gets that order back. */
    static Meta keepingOrder(Meta meta, Node stored, List<Taint> listed) {
        List<Taint> wanted = listed.stream().map(NodeObjects::identity).toList();
        List<Taint> order = order(stored.meta());
        List<Taint> resulting = Stream.concat(
                        stored.taints().stream().map(held -> identity(held.taint())), wanted.stream())
                .filter(wanted::contains)
                .distinct()
                .sorted(by(order))
                .toList();
        boolean reordered = !resulting.equals(wanted);
        if (!reordered && (meta.manifest() == null || order.isEmpty() || wanted.isEmpty())) {
            return meta;
        }
        ObjectNode rest = Given.of(stored.meta().updatedTo(meta));
        rest.withObjectProperty("spec").set("taints", Json.tree(reordered ? wanted : order));
        return Given.keeping(meta, rest);
    }

    private static List<HeldTaint> inOrder(Node node) {
        return node.taints().size() < 2
                ? node.taints()
                : node.taints().stream()
                        .sorted(Comparator.comparing(held -> identity(held.taint()), by(order(node.meta()))))
                        .toList();
    }

    private static List<Taint> order(Meta meta) {
        return Given.of(meta)
                .at("/spec/taints")
                .valueStream()
                .map(taint -> Json.MAPPER.treeToValue(taint, Taint.class))
                .toList();
    }

    private static Comparator<Taint> by(List<Taint> order) {
        return Comparator.comparingInt(taint -> order.contains(taint) ? order.indexOf(taint) : order.size());
    }

    private static Taint identity(Taint taint) {
        return taint.withValue("");
    }

    private static ObjectNode taint(HeldTaint held) {
        ObjectNode taint = Json.MAPPER.valueToTree(held.taint());
        return TaintList.wasListed(held)
                ? taint
                : taint.put("timeAdded", Given.time(Times.later(held.timeAdded(), held.startsAt())));
    }

    private static Stream<Device> taintedDevices(Node node) {
        return node.devices().stream().filter(device -> !device.taints().isEmpty());
    }

    private static Stream<Condition> deviceCondition(Node node) {
        long count = taintedDevices(node).count();
        String named = taintedDevices(node)
                .limit(MAX_DEVICES_NAMED)
                .map(device -> device.id().name() + " "
                        + device.taints().stream().map(HeldTaint::taint).toList())
                .collect(Collectors.joining(", "));
        return count == 0
                ? Stream.empty()
                : Stream.of(Condition.of("taintd.dev/DevicesTainted", true, null)
                        .because(
                                "DeviceTaints",
                                named
                                        + (count > MAX_DEVICES_NAMED
                                                ? " and " + (count - MAX_DEVICES_NAMED) + " more"
                                                : "")));
    }

    /** Only while a drain has yet to finish with the node. */
    private static Stream<Condition> drainConditions(Node node) {
        return node.drains().stream()
                .filter(part -> part.state() != DrainPart.State.Done)
                .max(Comparator.comparing(DrainPart::state))
                .stream()
                .flatMap(part -> Stream.of(
                                Condition.of("MaintenancePlanned", true, null),
                                Condition.of("DrainInProgress", part.state() == DrainPart.State.Draining, part.since()),
                                Condition.of(
                                        "MaintenanceInProgress",
                                        part.state() == DrainPart.State.Drained
                                                || part.state() == DrainPart.State.Verifying,
                                        part.since()),
                                Condition.of(
                                        "Drained",
                                        part.state().closed() && part.state() != DrainPart.State.Draining,
                                        part.since()))
                        .map(condition -> condition.because(part.state().name(), "Drain " + part.drain())));
    }

    /** A node that is not monitored is taken to be ready. */
    private static List<Condition> conditions(Node node) {
        Conditions health = node.conditions();
        if (health == null) {
            return List.of(Condition.of("Ready", true, node.meta().createdAt())
                    .because("NotMonitored", "taintd expects no heartbeats"));
        }
        Condition ready = Condition.of("Ready", health.state() == Conditions.State.Ready, health.since())
                .because(health.state().name(), "");
        return Stream.of(
                        Condition.of("MemoryPressure", health.memoryPressure(), null),
                        Condition.of("DiskPressure", health.diskPressure(), null),
                        Condition.of("PIDPressure", health.pidPressure(), null),
                        Condition.of("NetworkUnavailable", health.networkUnavailable(), null),
                        ready)
                .map(condition -> health.reported() ? condition : condition.unknown())
                .toList();
    }

    private static String summary(Node node) {
        boolean ready = node.conditions() == null || node.conditions().state() == Conditions.State.Ready;
        boolean closed = node.unschedulable()
                || node.drains().stream().anyMatch(part -> part.state().closed());
        return (ready ? "Ready" : "NotReady") + (closed ? ",SchedulingDisabled" : "");
    }

    private static String roles(Node node) {
        return node.meta().labels().keySet().stream()
                .filter(key -> key.startsWith(ROLE_PREFIX))
                .map(key -> key.substring(ROLE_PREFIX.length()))
                .sorted()
                .collect(Collectors.joining(","));
    }
}
