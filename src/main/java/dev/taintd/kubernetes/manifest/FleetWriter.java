package dev.taintd.kubernetes.manifest;

import static java.util.Objects.requireNonNull;

import dev.taintd.admission.Namespace;
import dev.taintd.admission.NamespaceService;
import dev.taintd.admission.PriorityClassService;
import dev.taintd.admission.RuntimeClassService;
import dev.taintd.budget.BudgetLedger;
import dev.taintd.budget.BudgetService;
import dev.taintd.budget.DisruptionBudget;
import dev.taintd.kubernetes.translation.Slice;
import dev.taintd.model.Device;
import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Import;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Warning;
import dev.taintd.model.Written;
import dev.taintd.node.NodeService;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import dev.taintd.store.draft.Draft;
import dev.taintd.taintrule.DeviceTaintRuleService;
import dev.taintd.web.input.NodeInput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Writes the world that a manifest's pods meet into a draft: the real one when applying, a discarded one when judging. */
@Component
public class FleetWriter {

    /** Runs each write, and so learns its result. */
    public interface Writes {
        <T> void each(List<Entry<T>> entries, Function<T, Written<?>> write);
    }

    private final NamespaceService namespaces;
    private final RuntimeClassService runtimeClasses;
    private final PriorityClassService priorityClasses;
    private final BudgetService budgets;
    private final NodeService nodes;
    private final DeviceTaintRuleService deviceTaintRules;

    FleetWriter(
            NamespaceService namespaces,
            RuntimeClassService runtimeClasses,
            PriorityClassService priorityClasses,
            BudgetService budgets,
            NodeService nodes,
            DeviceTaintRuleService deviceTaintRules) {
        this.namespaces = namespaces;
        this.runtimeClasses = runtimeClasses;
        this.priorityClasses = priorityClasses;
        this.budgets = budgets;
        this.nodes = nodes;
        this.deviceTaintRules = deviceTaintRules;
    }

    public void writeNodesAndPolicies(Draft draft, Manifest manifest, boolean prune, Writes writes) {
        writes.each(
                manifest.namespaces,
                namespace ->
                        namespaces.putKeepingMaxPriority(draft, LastApplied.kept(draft, Namespace.KIND, namespace)));
        writes.each(manifest.runtimeClasses, runtimeClass -> runtimeClasses.put(draft, runtimeClass));
        writes.each(manifest.priorityClasses, priorityClass -> priorityClasses.put(draft, priorityClass));
        writes.each(manifest.deviceTaintRules, rule -> deviceTaintRules.put(draft, rule));
        writes.each(manifest.nodes, node -> node(draft, node, prune));
    }

    /** @return a warning for each that lacks a count */
    public List<Notice> writeBudgets(Draft draft, Manifest manifest, boolean prune, Writes writes) {
        writes.each(
                manifest.budgets,
                budget -> prune
                        ? mirrorBudget(draft, budget)
                        : budget(draft, LastApplied.kept(draft, DisruptionBudget.KIND, budget)));
        BudgetLedger ledger = budgets.ledger(draft);
        return manifest.uncountedBudgets.stream()
                .filter(entry ->
                        ledger.status(budgets.find(draft.fleet(), entry.ref()).orElseThrow())
                                        .desired()
                                == null)
                .map(
                        entry -> entry.notice(
                                new Warning(
                                        Warning.Code.BudgetWithoutCount,
                                        "no workload in the body tells how many pods it has, so it lets nobody go; send the workload with it, or set its expectedPods")))
                .toList();
    }

    /** Notes the caller on the budget, so that a later pruning import can remove it. */
    public Written<DisruptionBudget> mirrorBudget(Draft draft, DisruptionBudget shown) {
        DisruptionBudget wanted = LastApplied.kept(draft, DisruptionBudget.KIND, shown);
        return budget(
                draft,
                wanted.withMeta(wanted.meta()
                        .withImports(List.of(Import.of(draft.caller().name(), true, true)))));
    }

    /** Kubernetes has no field to write expectedPods in, so one that was set through the native API stays. */
    public Written<DisruptionBudget> budget(Draft draft, DisruptionBudget wanted) {
        Integer stored = budgets.find(draft.fleet(), wanted.ref())
                .map(DisruptionBudget::expectedPods)
                .orElse(null);
        return budgets.put(draft, wanted.expectedPods() == null ? wanted.withExpectedPods(stored) : wanted);
    }

    /** Adds the slice's devices to its node. The node's other devices may come from other slices, so they stay. */
    public Written<Node> slice(Draft draft, Slice slice, boolean prune) {
        draft.caller().requireTainter();
        String name = requireNonNull(slice.node());
        Node node = draft.fleet()
                .node(name)
                .orElseThrow(() ->
                        ProblemException.invalid("/nodeName", "node " + Violation.quote(name) + " is not registered"));
        Map<DeviceId, NodeRequest.DeviceRequest> devices = new LinkedHashMap<>();
        node.devices()
                .forEach(device -> devices.put(device.id(), new NodeRequest.DeviceRequest(device.id(), List.of())));
        for (NodeRequest.DeviceRequest device : slice.devices()) {
            List<HeldTaint> stored =
                    node.device(device.id()).map(Device::taints).orElse(List.of());
            devices.put(
                    device.id(), new NodeRequest.DeviceRequest(device.id(), updating(draft, stored, device.taints())));
        }
        if (devices.size() > NodeInput.MAX_DEVICES) {
            throw ProblemException.invalid(
                    "/devices", "node " + name + " may have at most " + NodeInput.MAX_DEVICES + " devices");
        }
        NodeImport change = new NodeImport(
                draft.caller().name(),
                new NodeRequest(Meta.of(node.ref()), false, Map.of(), List.of(), slice.devices(), null, null),
                true,
                prune);
        Written<Node> written = nodes.apply(
                draft,
                new NodeRequest(
                        change.noted(node).meta(),
                        false,
                        Map.of(),
                        List.of(),
                        List.copyOf(devices.values()),
                        null,
                        null),
                stored -> change.pruned(stored, draft.now()));
        boolean allNew = !slice.devices().isEmpty()
                && devices.size() == node.devices().size() + slice.devices().size();
        return allNew ? new Written<>(written.resource(), Written.Result.created) : written;
    }

    /** Only a cluster's present state tells of a reboot, and only an operator's manifest of addresses. */
    public Written<Node> node(Draft draft, NodeRequest node, boolean prune) {
        Node stored = draft.fleet().node(node.meta().name()).orElse(null);
        List<HoldRequest> taints = updating(draft, stored == null ? List.of() : stored.taints(), node.taints());
        boolean trusted = stored == null || draft.caller().isOperator();
        NodeImport change = new NodeImport(
                draft.caller().name(),
                node.withTaints(taints)
                        .withBoot(prune && trusted ? node.bootId() : null, trusted ? node.addresses() : null),
                false,
                prune);
        return nodes.apply(draft, change.noted(stored), known -> change.pruned(known, draft.now()));
    }

    /** A manifest may change the value of a taint that only its sender holds, and never that of another's hold. */
    private static List<HoldRequest> updating(Draft draft, List<HeldTaint> stored, List<HoldRequest> wanted) {
        List<String> senderAlone = List.of(draft.caller().name());
        // The cluster's taint outlasts any other holder's, so the connector names itself and always takes a hold.
        return wanted.stream()
                .map(request -> draft.caller().name().equals(Hold.CLUSTER)
                        ? new HoldRequest(request.taint(), Hold.CLUSTER, false, request.terms())
                        : request)
                .map(request -> HeldTaint.find(stored, request.taint())
                                .filter(held -> held.holders().equals(senderAlone))
                                .isPresent()
                        ? request.overwriting()
                        : request)
                .toList();
    }
}
