package dev.taintd.node;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.eviction.Departures;
import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.impact.GuardedWrites;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Disruption;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Plural;
import dev.taintd.model.Pod;
import dev.taintd.model.SourceEnd;
import dev.taintd.model.WithImpact;
import dev.taintd.model.Written;
import dev.taintd.problem.ProblemType;
import dev.taintd.rules.Host;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.Page;
import dev.taintd.web.PagesInFlight;
import dev.taintd.web.Paging;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The commands on whole nodes. Those that take a draft serve both doors and manifests. */
@Service
public class NodeService {

    private final Store store;
    private final GuardedWrites writes;
    private final PagesInFlight pages;
    private final NodeView.Source views;
    private final NodeChanges changes;
    private final Departures departures;

    NodeService(
            Store store,
            GuardedWrites writes,
            PagesInFlight pages,
            NodeView.Source views,
            NodeChanges changes,
            Departures departures) {
        this.store = store;
        this.views = views;
        this.writes = writes;
        this.pages = pages;
        this.changes = changes;
        this.departures = departures;
    }

    /** A node that is only asked about: nobody's permissions, and no rule, apply to it. */
    public static Node imagine(NodeRequest request, Instant now) {
        return fresh(request, new TaintEditor(Caller.ANONYMOUS, request.meta().name(), now));
    }

    /** @param idle null for both the nodes that have daemon pods at most and the others */
    Page<NodeView> list(Caller caller, @Nullable Boolean idle, Paging paging) {
        caller.requireReader();
        Store.View view = store.view();
        Stream<Node> nodes = view.fleet().hosts().stream()
                .filter(host -> idle == null || idle == (host.usage().workload() == 0))
                .map(Host::node);
        return paging.of(nodes, view.position()).map(found -> {
            pages.hold(found.size() * 500L);
            return views.show(view.fleet(), found);
        });
    }

    NodeView get(Caller caller, String name) {
        Fleet fleet = store.view().fleet();
        return views.show(fleet, List.of(get(fleet, caller, name))).get(0);
    }

    WithImpact<Written<Node>> register(Call call, NodeRequest request) {
        return writes.run(call, draft -> register(draft, request));
    }

    NodeView answer(Node written, @Nullable Impact impact) {
        return NodeView.of(written, store.cachedFleet(), impact);
    }

    /** @param edit makes the wanted node from the stored one */
    NodeView update(Call call, String name, Function<Node, NodeRequest> edit) {
        WithImpact<Node> written = writes.run(call, draft -> {
            Node stored = current(draft, call, name);
            NodeRequest wanted = edit.apply(stored);
            if (call.ifMatch() == null && NodeMerge.changesTaints(stored, wanted)) {
                throw ProblemType.VERSION_REQUIRED.because(
                        "replacing a list of taints needs If-Match, so that it erases nobody's change; or add and release them singly at /v1/nodes/"
                                + name + "/taints");
            }
            return replace(draft, stored, wanted);
        });
        return answer(written.result(), written.impactIfAny());
    }

    Impact delete(Call call, String name, boolean force) {
        return writes.run(call, draft -> delete(draft, current(draft, call, name), force))
                .impact();
    }

    /** A known name is refused unless the request is a repeat by its uid, or brings a boot id: the first is adopted, the same a retry, another a reboot. */
    public Written<Node> register(Draft draft, NodeRequest request) {
        String name = request.meta().name();
        draft.caller().requireNodeAgent(name);
        Node stored = draft.fleet().node(name).orElse(null);
        if (stored != null) {
            draft.caller().requireCovers(stored.meta());
            if (request.meta().repeats(stored.meta())) {
                return Written.of(stored, stored);
            }
        }
        String digest = request.meta().requestDigest();
        if (digest != null
                && (stored == null
                        || request.bootId() == null
                        || request.bootId().equals(stored.bootId()))) {
            draft.fleet().requireUnused(request.meta().uid());
        }
        if (stored == null) {
            Node node = fresh(request, TaintEditor.of(draft, name));
            return Written.of(
                    null,
                    save(
                            draft,
                            digest == null
                                    ? node
                                    : node.withMeta(
                                            node.meta().requested(request.meta().uid(), digest))));
        }
        if (request.bootId() == null) {
            throw ProblemType.ALREADY_EXISTS.because("node " + name + " is already registered");
        }
        if (request.bootId().equals(stored.bootId())) {
            return Written.of(stored, stored);
        }
        if (stored.mirrored()) {
            throw ProblemType.CONFLICT.because("node " + name
                    + " is mirrored from a cluster, which reports its boots; an agent there needs TAINTD_REPORT=false");
        }
        Node reported = NodeMerge.report(stored, request, TaintEditor.of(draft, name));
        return Written.of(stored, stored.bootId() == null ? save(draft, reported) : reboot(draft, reported));
    }

    /**
     * Registers a node or adds to it, as a manifest does.
     *
     * @param pruning takes away from the stored node what should go first
     */
    public Written<Node> apply(Draft draft, NodeRequest request, UnaryOperator<Node> pruning) {
        return draft.fleet()
                .node(request.meta().name())
                .map(stored -> {
                    Node added = update(
                            draft, stored, editor -> NodeMerge.ADD.merge(pruning.apply(stored), request, editor));
                    boolean rebooted =
                            stored.bootId() != null && !stored.bootId().equals(added.bootId());
                    return Written.of(stored, rebooted ? reboot(draft, added) : added);
                })
                .orElseGet(() -> register(draft, request));
    }

    /** Adds and releases the caller's holds only. */
    public Node replace(Draft draft, Node stored, NodeRequest wanted) {
        return update(draft, stored, editor -> NodeMerge.REPLACE.merge(stored, wanted, editor));
    }

    /** @param force deletes a node with bound pods although evictions are paused, and forgets its mirrored pods */
    public Node delete(Draft draft, Node node, boolean force) {
        NodeAccess.requireDelete(draft.caller(), node);
        if (force) {
            draft.caller().requireOperator("delete a node by force");
        }
        List<Pod> mirrored =
                draft.pods().onNode(node.name()).stream().filter(Pod::mirrored).toList();
        if (!mirrored.isEmpty() && !force) {
            throw ProblemType.CONFLICT.because(
                    "a cluster still runs %s on %s; delete the node there, or add force=true to forget its pods"
                            .formatted(Plural.of(mirrored.size(), "pod"), node.name()));
        }
        departures.deleteAll(draft, mirrored);
        List<Pod> bound =
                draft.pods().onNode(node.name()).stream().filter(Pod::bound).toList();
        if (!bound.isEmpty() && !force && EvictionPolicy.of(draft.fleet()).paused()) {
            throw ProblemType.CONFLICT.because(
                    "evictions are paused, and deleting %s would evict %s; add force=true to do it anyway"
                            .formatted(node.name(), Plural.of(bound.size(), "pod")));
        }
        departures.evict(
                draft,
                bound,
                pod -> Disruption.of(Disruption.Reason.DeletionByPodGC, SourceEnd.NODE_GONE.message(), draft.now()));
        draft.delete(node);
        return node;
    }

    private static Node get(Fleet fleet, Caller caller, String name) {
        caller.requireNodeReader(name);
        Node node = fleet.requireNode(name);
        caller.requireNodeReader(node.meta());
        return node;
    }

    private static Node current(Draft draft, Call call, String name) {
        call.caller().requireTainter();
        Node stored = get(draft.fleet(), call.caller(), name);
        call.requireCurrent(stored.meta());
        return stored;
    }

    private static Node fresh(NodeRequest request, TaintEditor editor) {
        return NodeMerge.REPLACE.merge(Node.named(request.meta().name()), request, editor);
    }

    private Node update(Draft draft, Node stored, Function<TaintEditor, Node> merge) {
        draft.caller().requireTainter();
        draft.caller().requireNodeReader(stored.name());
        Node merged = merge.apply(TaintEditor.of(draft, stored.name()));
        if (!draft.caller().isOperator()) {
            merged = merged.withMeta(merged.meta().withManifest(stored.meta().manifest()));
            if (!withoutTaints(merged).equals(withoutTaints(stored))) {
                draft.caller().requireOperator("change anything of a node but its own taints");
            }
        }
        return save(draft, merged);
    }

    /** Its pods died with it, so none of them is waited for. A monitored node is closed again until it reports. */
    private Node reboot(Draft draft, Node node) {
        String message = "Node " + node.name() + " was rebooted";
        departures.evict(
                draft,
                draft.pods().onNode(node.name()),
                pod -> Disruption.of(Disruption.Reason.NodeRebooted, message, draft.now()));
        departures.confirmStops(draft, node.name());
        return save(draft, node.withConditions(null));
    }

    private Node save(Draft draft, Node node) {
        Set<DeviceId> inUse = draft.fleet()
                .host(node.name())
                .map(host -> host.usage().devices())
                .orElse(Set.of());
        for (DeviceId device : inUse) {
            if (node.device(device).isEmpty()
                    && draft.fleet().requireNode(node.name()).device(device).isPresent()) {
                throw ProblemType.CONFLICT.because("device " + device
                        + " is in use; end its pod first, for instance with a NoExecute taint on the device");
            }
        }
        changes.request(draft, List.of(node));
        return draft.fleet().requireNode(node.name());
    }

    private static Node withoutTaints(Node node) {
        return node.withMeta(node.meta().withImports(List.of()))
                .withTaints(List.of())
                .withDevices(device -> device.withTaints(List.of()));
    }
}
