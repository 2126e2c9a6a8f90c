package dev.taintd.node;

import dev.taintd.eviction.Impact;
import dev.taintd.model.Device;
import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Node;
import dev.taintd.model.Release;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.draft.Draft;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The commands that add and release holds, on nodes and on devices. */
@Service
public class TaintService {

    /** A node, or one of its devices. Driver and pool are needed only to tell equal names apart. */
    record Carrier(
            String node,
            @Nullable String device,
            @Nullable String driver,
            @Nullable String pool) {}

    private final NodeChanges changes;

    TaintService(NodeChanges changes) {
        this.changes = changes;
    }

    /** Atomic over all its nodes. */
    public Impact change(Draft draft, TaintChange change) {
        draft.caller().requireTainter();
        List<Node> wanted = new ArrayList<>();
        for (Node node : change.select(draft.fleet())) {
            TaintEditor editor = TaintEditor.of(draft, node.name());
            List<HeldTaint> taints = node.taints();
            // Adding comes first, so that a taint which changes hands keeps its clock.
            for (HoldRequest request : change.add()) {
                taints = editor.add(taints, request);
            }
            for (Release release : change.remove()) {
                taints = editor.release(taints, release);
            }
            wanted.add(node.withTaints(taints));
        }
        Impact impact = changes.request(draft, wanted);
        impact.requireAtMost(change.maxEvictions(), draft.caller());
        return impact.visibleTo(draft.caller());
    }

    Node add(Draft draft, Carrier carrier, HoldRequest request, @Nullable Long maxEvictions) {
        edit(draft, carrier, taints -> TaintEditor.of(draft, carrier.node()).add(taints, request))
                .requireAtMost(maxEvictions, draft.caller());
        return draft.fleet().requireNode(carrier.node());
    }

    Node release(Draft draft, Carrier carrier, Release release) {
        edit(draft, carrier, taints -> TaintEditor.of(draft, carrier.node()).release(taints, release));
        return draft.fleet().requireNode(carrier.node());
    }

    private Impact edit(Draft draft, Carrier carrier, UnaryOperator<List<HeldTaint>> edit) {
        Node node = draft.fleet().requireNode(carrier.node());
        if (carrier.device() == null) {
            return changes.request(draft, List.of(node.withTaints(edit.apply(node.taints()))));
        }
        List<Device> found = node.devices(carrier.device(), carrier.driver(), carrier.pool());
        if (found.isEmpty()) {
            throw ProblemException.notFound("device", node.name() + "/" + carrier.device());
        }
        if (found.size() > 1) {
            throw ProblemType.CONFLICT.because("several devices have that name: %s; tell them apart with driver or pool"
                    .formatted(found.stream().map(Device::id).toList()));
        }
        DeviceId id = found.get(0).id();
        return changes.request(
                draft,
                List.of(node.withDevices(
                        device -> device.id().equals(id) ? device.withTaints(edit.apply(device.taints())) : device)));
    }
}
