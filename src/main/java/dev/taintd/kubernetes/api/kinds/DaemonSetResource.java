package dev.taintd.kubernetes.api.kinds;

import dev.taintd.access.Caller;
import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Column;
import dev.taintd.kubernetes.api.protocol.WriteOptions;
import dev.taintd.kubernetes.api.reading.Batch;
import dev.taintd.kubernetes.api.reading.Selection;
import dev.taintd.kubernetes.api.reading.Transition;
import dev.taintd.kubernetes.translation.Translated;
import dev.taintd.kubernetes.translation.Workload;
import dev.taintd.model.Meta;
import dev.taintd.model.PodTemplate;
import dev.taintd.model.Ref;
import dev.taintd.owner.DaemonSet;
import dev.taintd.owner.PodOwners;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.pod.PodCounts;
import dev.taintd.workload.DaemonSetService;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** DaemonSets. Their status is counted when they are read. */
@Component
class DaemonSetResource implements Editable<DaemonSetResource.Item> {

    /**
     * @param desired how many nodes should run its pod
     * @param running how many of its pods are bound
     */
    record Item(DaemonSet daemonSet, int desired, int running, int ready) {}

    private static final List<Column<Item>> COLUMNS = List.of(
            Column.of("Name", item -> item.daemonSet().name()),
            Column.of("Desired", Item::desired),
            Column.of("Current", Item::running),
            Column.of("Ready", Item::ready),
            Column.of(
                    "Node Selector",
                    item -> item.daemonSet().template().spec().nodeSelector().entrySet().stream()
                            .map(label -> label.getKey() + "=" + label.getValue())
                            .collect(Collectors.joining(","))),
            Column.age("Age", item -> item.daemonSet().meta()));

    private final Store store;
    private final DaemonSetService daemonSets;
    private final PodCounts podCounts;
    private final PodOwners owners;

    DaemonSetResource(Store store, DaemonSetService daemonSets, PodCounts podCounts, PodOwners owners) {
        this.owners = owners;
        this.store = store;
        this.daemonSets = daemonSets;
        this.podCounts = podCounts;
    }

    @Override
    public ApiResource resource() {
        return ApiResource.DAEMONSETS;
    }

    @Override
    public Meta meta(Item item) {
        return item.daemonSet().meta();
    }

    @Override
    public ObjectNode show(Item item) {
        PodTemplate template = item.daemonSet().template();
        ObjectNode object = Given.show(resource(), meta(item));
        ObjectNode podSpec = object.withObject("/spec/template/spec");
        PodSpecs.show(
                podSpec, Given.TRANSLATOR.daemonSet(object).value().template().spec(), template.spec());
        Given.showLabels(object.withObject("/spec/template/metadata"), template.labels(), template.annotations());
        if (!object.path("spec").has("selector")) {
            object.withObject("/spec/selector").set("matchLabels", Json.tree(template.labels()));
        }
        object.putObject("status")
                .put("desiredNumberScheduled", item.desired())
                .put("currentNumberScheduled", item.running())
                .put("updatedNumberScheduled", item.running())
                .put("numberReady", item.ready())
                .put("numberAvailable", item.ready())
                .put("numberMisscheduled", Math.max(0, item.running() - item.desired()));
        return object;
    }

    @Override
    public ObjectNode showAsApplied(Item item) {
        return baseForApply(item);
    }

    @Override
    public ObjectNode baseForApply(Item item) {
        ObjectNode object = show(item);
        PodSpecs.dropStandIn(
                object.withObject("/spec/template/spec"), Given.of(meta(item)).at("/spec/template/spec"));
        return object;
    }

    @Override
    public List<Column<Item>> columns() {
        return COLUMNS;
    }

    @Override
    public Optional<Item> find(Draft draft, Ref ref) {
        return daemonSets.find(draft.fleet(), ref).map(found -> item(draft, found));
    }

    @Override
    public Batch<Item> scan(Draft draft, Selection selection, long version, @Nullable Ref after, int enough) {
        return Batch.of(
                        daemonSets.list(draft.fleet(), selection.caller(), selection.namespace()),
                        selection,
                        after,
                        enough)
                .map(found -> item(draft, found));
    }

    @Override
    public EventFilter events(Selection selection) {
        return selection.eventsOf(DaemonSet.KIND.eventTypes());
    }

    @Override
    public Optional<Transition<Item>> transition(Event event) {
        return Optional.of(Transition.of(
                event, store.read(Caller.ANONYMOUS, draft -> item(draft, DaemonSet.KIND.readFrom(event)))));
    }

    @Override
    public void requireWriter(Caller caller, Ref ref) {
        caller.requireWorkloadWriter(ref.namespace());
    }

    @Override
    public Stored<Item> create(Draft draft, ObjectNode object) {
        Translated<Workload> translated = Given.TRANSLATOR.daemonSet(object);
        Workload given = translated.value();
        DaemonSet wanted = new DaemonSet(Given.keeping(given.meta(), rest(object)), given.template());
        return Stored.of(item(draft, daemonSets.create(draft, wanted).resource()), translated)
                .warning(PodSpecs.claimWarnings(given.references()));
    }

    @Override
    public Stored<Item> update(Draft draft, Item stored, Edit edit) {
        Workload given = Given.TRANSLATOR.daemonSet(edit.wanted()).value();
        PodTemplate template = new PodTemplate(
                given.template().labels(),
                given.template().annotations(),
                PodSpecs.keepingNativeFields(
                        given.template().spec(), stored.daemonSet().template().spec()),
                stored.daemonSet().template().ready());
        DaemonSet wanted = new DaemonSet(Given.keeping(given.meta(), edit, DaemonSetResource::rest), template);
        return new Stored<>(item(draft, daemonSets.put(draft, wanted).resource()), List.of());
    }

    @Override
    public void delete(Draft draft, Item stored, WriteOptions options) {
        if (options.orphan()) {
            throw ProblemType.BAD_PARAMETER.because(
                    "taintd deletes a daemon set together with its pods, and cannot orphan them");
        }
        daemonSets.delete(draft, stored.daemonSet().ref());
    }

    private Item item(Draft draft, DaemonSet daemonSet) {
        List<PodCounts.Census> census = podCounts.census(draft.pods(), daemonSet.namespace(), Set.of()).stream()
                .filter(group -> daemonSet.owner().equals(group.owner()))
                .toList();
        int running = census.stream().mapToInt(PodCounts.Census::bound).sum();
        int ready = census.stream().mapToInt(PodCounts.Census::healthy).sum();
        return new Item(daemonSet, owners.replicas(draft.fleet(), daemonSet, draft.now()), running, ready);
    }

    private static ObjectNode rest(ObjectNode object) {
        ObjectNode rest = Given.rest(object);
        Given.dropLabels(rest.at("/spec/template/metadata"));
        return rest;
    }
}
