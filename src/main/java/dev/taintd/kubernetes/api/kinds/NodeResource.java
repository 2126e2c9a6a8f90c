package dev.taintd.kubernetes.api.kinds;

import dev.taintd.access.Caller;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Column;
import dev.taintd.kubernetes.api.protocol.WriteOptions;
import dev.taintd.kubernetes.api.reading.Batch;
import dev.taintd.kubernetes.api.reading.Selection;
import dev.taintd.kubernetes.api.reading.Transition;
import dev.taintd.kubernetes.translation.Translated;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Quantity;
import dev.taintd.model.Ref;
import dev.taintd.model.Taint;
import dev.taintd.model.WellKnown;
import dev.taintd.node.NodeService;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Nodes. An item is a node with only the taints that are in force. */
@Component
class NodeResource implements Editable<Node> {

    private final Store store;
    private final NodeService nodes;

    NodeResource(Store store, NodeService nodes) {
        this.store = store;
        this.nodes = nodes;
    }

    @Override
    public ApiResource resource() {
        return ApiResource.NODES;
    }

    @Override
    public Meta meta(Node node) {
        return node.meta();
    }

    @Override
    public ObjectNode show(Node node) {
        return NodeObjects.show(node);
    }

    @Override
    public ObjectNode showAsApplied(Node node) {
        return NodeObjects.showAsApplied(node);
    }

    @Override
    public List<Column<Node>> columns() {
        return NodeObjects.COLUMNS;
    }

    @Override
    public Map<String, Function<Node, String>> fields() {
        return Map.of("spec.unschedulable", node -> Boolean.toString(node.unschedulable()));
    }

    @Override
    public void requireReader(Selection selection) {
        String name = selection.name();
        Caller caller = selection.caller();
        if (name == null || caller.readsFleet()) {
            caller.requireReader();
        } else {
            caller.requireNodeReader(
                    store.view().fleet().node(name).map(Node::meta).orElse(Meta.of(Ref.of(name))));
        }
    }

    @Override
    public Optional<Node> find(Draft draft, Ref ref) {
        return draft.fleet().node(ref.name()).map(node -> NodeObjects.asOf(node, draft.now()));
    }

    @Override
    public Batch<Node> scan(Draft draft, Selection selection, long version, @Nullable Ref after, int enough) {
        return Batch.of(draft.fleet().nodes(), selection, after, enough)
                .map(node -> NodeObjects.asOf(node, draft.now()));
    }

    @Override
    public EventFilter events(Selection selection) {
        return EventFilter.ofTypes(Event.NODE_TYPES).onNode(selection.name());
    }

    @Override
    public Optional<Transition<Node>> transition(Event event) {
        return Optional.of(Transition.of(event, NodeObjects.asOf(event.readNode(), event.time())));
    }

    @Override
    public void requireWriter(Caller caller, Ref ref) {
        caller.requireTainter();
        caller.requireNodeReader(ref.name());
    }

    @Override
    public Stored<Node> create(Draft draft, ObjectNode object) {
        Translated<NodeRequest> translated = Given.TRANSLATOR.node(object);
        NodeRequest given = translated.value();
        Node blank = Node.named(given.meta().name());
        List<HoldRequest> taints = new TaintList(blank, draft.caller(), draft.now())
                .requests(entries(given, object, false), given.unschedulable(), Set.of());
        NodeRequest request =
                request(blank, Given.keeping(given.meta(), NodeObjects.rest(object)), given.capacity(), taints);
        return Stored.of(NodeObjects.asOf(nodes.register(draft, request).resource(), draft.now()), translated);
    }

    @Override
    public Stored<Node> update(Draft draft, Node shown, Edit edit) {
        Node stored = draft.fleet().requireNode(shown.name());
        if (edit.wanted().path("status").isEmpty()) {
            // As in Kubernetes, an object that says nothing of the status leaves it alone.
            edit.wanted().set("status", edit.shown().path("status"));
        }
        Translated<NodeRequest> translated = Given.TRANSLATOR.node(edit.wanted());
        NodeRequest given = translated.value();
        List<TaintList.Entry> entries = entries(given, edit.wanted(), edit.isBlind());
        Meta meta = Given.keeping(given.meta(), edit, NodeObjects::rest);
        if (changesMoreThanTaints(edit)) {
            draft.caller().requireOperator("change anything of a node but its own taints");
        }
        meta = NodeObjects.keepingOrder(
                meta, stored, entries.stream().map(TaintList.Entry::taint).toList());

        TaintList list = new TaintList(stored, draft.caller(), draft.now());
        Node saved = nodes.replace(
                draft,
                stored.withTaints(list.revalued(entries)),
                request(
                        stored,
                        meta,
                        given.capacity(),
                        list.requests(entries, given.unschedulable(), askedFor(given, edit))));
        List<String> warnings = new ArrayList<>(list.warnings(entries, given.unschedulable(), saved));
        translated.warnings().forEach(warning -> warnings.add(warning.detail()));
        return new Stored<>(NodeObjects.asOf(saved, draft.now()), warnings);
    }

    @Override
    public void delete(Draft draft, Node shown, WriteOptions options) {
        nodes.delete(draft, draft.fleet().requireNode(shown.name()), false);
    }

    /** The taints that a writer asks for by name, and so takes a hold on even if they are there already. */
    private static Set<Taint> askedFor(NodeRequest given, Edit edit) {
        if (edit.patch().at("/spec/unschedulable").booleanValue(false)) {
            return Set.of(WellKnown.CORDON);
        }
        // kubectl taint puts what it adds or overwrites first, and without a time. It sends even an empty patch.
        JsonNode shown = edit.shown().at("/spec/taints");
        JsonNode wanted = edit.wanted().at("/spec/taints");
        return !edit.command().equals("kubectl taint")
                ? Set.of()
                : IntStream.range(0, given.taints().size())
                        .filter(index -> !wanted.path(index).has("timeAdded")
                                && ((index == 0 && wanted.size() == shown.size())
                                        || shown.valueStream().noneMatch(wanted.path(index)::equals)))
                        .mapToObj(index -> given.taints().get(index).taint().withValue(""))
                        .collect(Collectors.toSet());
    }

    /** The core cannot tell, since it does not look into a manifest. */
    private static boolean changesMoreThanTaints(Edit edit) {
        return Stream.of(edit.shown(), edit.wanted())
                        .map(NodeObjects::rest)
                        .map(rest -> rest.set(
                                "spec", rest.withObjectProperty("spec").remove(List.of("taints", "unschedulable"))))
                        .distinct()
                        .count()
                > 1;
    }

    private static List<TaintList.Entry> entries(NodeRequest given, JsonNode object, boolean blind) {
        JsonNode written = object.at("/spec/taints");
        return IntStream.range(0, given.taints().size())
                .mapToObj(index -> new TaintList.Entry(
                        given.taints().get(index).taint(),
                        blind && written.path(index).has("timeAdded")))
                .toList();
    }

    /** A Node says nothing of devices, heartbeats or boots, so those stay as they are. */
    private static NodeRequest request(
            Node stored, Meta meta, Map<String, Quantity> capacity, List<HoldRequest> taints) {
        List<NodeRequest.DeviceRequest> devices = stored.devices().stream()
                .map(device -> new NodeRequest.DeviceRequest(
                        device.id(),
                        device.taints().stream()
                                .map(held -> HoldRequest.of(held.taint()))
                                .toList()))
                .toList();
        boolean cordoned = taints.stream().anyMatch(request -> request.taint().hasIdentityOf(WellKnown.CORDON));
        return new NodeRequest(
                meta, cordoned, capacity, taints, devices, stored.heartbeatTimeoutSeconds(), stored.bootId());
    }
}
