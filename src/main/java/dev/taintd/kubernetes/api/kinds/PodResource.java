package dev.taintd.kubernetes.api.kinds;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Column;
import dev.taintd.kubernetes.api.protocol.WriteOptions;
import dev.taintd.kubernetes.api.reading.Batch;
import dev.taintd.kubernetes.api.reading.Selection;
import dev.taintd.kubernetes.api.reading.Transition;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.Translated;
import dev.taintd.model.Meta;
import dev.taintd.model.Phase;
import dev.taintd.model.Pod;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Ref;
import dev.taintd.pod.PodService;
import dev.taintd.pod.PodViews;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Pods. A name stands for its newest pod, until that is evicted and has stopped. */
@Component
class PodResource implements Editable<PodItem> {

    private static final String NODE_NAME = "spec.nodeName";
    private static final Map<String, Function<PodItem, String>> FIELDS = Map.of(
            NODE_NAME,
            PodItem::nodeName,
            "status.phase",
            PodItem::phase,
            "spec.schedulerName",
            item -> requireNonNullElse(item.pod().spec().schedulerName(), PodSpec.DEFAULT_SCHEDULER),
            "spec.hostNetwork",
            item -> Boolean.toString(item.pod().spec().hostNetwork()),
            "spec.restartPolicy",
            item -> item.givenSpec().path("restartPolicy").stringValue("Always"),
            "spec.serviceAccountName",
            item -> item.givenSpec().path("serviceAccountName").stringValue(""));

    private final Store store;
    private final PodService pods;
    private final PodQueries queries;
    private final PodViews views;

    PodResource(Store store, PodService pods, PodQueries queries, PodViews views) {
        this.store = store;
        this.pods = pods;
        this.queries = queries;
        this.views = views;
    }

    @Override
    public ApiResource resource() {
        return ApiResource.PODS;
    }

    @Override
    public Meta meta(PodItem item) {
        return item.pod().meta();
    }

    @Override
    public ObjectNode show(PodItem item) {
        return PodObjects.show(item);
    }

    @Override
    public ObjectNode showAsApplied(PodItem item) {
        return PodObjects.showAsApplied(item);
    }

    @Override
    public ObjectNode baseForApply(PodItem item) {
        return PodObjects.withoutStandIn(show(item), item);
    }

    @Override
    public List<Column<PodItem>> columns() {
        return PodObjects.COLUMNS;
    }

    @Override
    public Map<String, Function<PodItem, String>> fields() {
        return FIELDS;
    }

    @Override
    public Optional<PodItem> find(Draft draft, Ref ref) {
        return visible(draft, ref).map(pod -> item(draft, pod));
    }

    @Override
    public Batch<PodItem> scan(Draft draft, Selection selection, long version, @Nullable Ref after, int enough) {
        String node = selection.fields().pinned(NODE_NAME);
        PodFilter filter = PodFilter.visibleTo(selection.caller(), selection.namespace())
                .named(selection.name())
                .onNodes(node == null ? null : Set.of(node))
                .labelled(selection.labels().requirements())
                .withoutGone();
        PodQueries.NameKey start = after == null
                ? null
                : new PodQueries.NameKey(requireNonNullElse(after.namespace(), ""), after.name(), Long.MAX_VALUE);
        PodQueries.Found page = queries.byName(filter, start, enough);
        List<Pod> found = draft.pods().adopt(page.pods());
        // A pod that has ended may have handed its name on. The last name may also go on beyond this batch.
        List<Ref> ended =
                found.stream().filter(pod -> !pod.live()).map(Pod::ref).toList();
        draft.pods().fetchNames(ended);
        List<Pod> current = found.stream()
                .flatMap(pod -> pod.live() ? Stream.of(pod) : visible(draft, pod.ref()).stream())
                .toList();
        return new Batch<>(
                items(draft, current), page.more() ? page.last().pod().ref() : null);
    }

    @Override
    public EventFilter events(Selection selection) {
        return selection.eventsOf(PodEvent.TYPES).onNode(selection.fields().pinned(NODE_NAME));
    }

    @Override
    public Optional<Transition<PodItem>> transition(Event event) {
        Pod pod = event.readPod();
        boolean gone = PodItem.isGone(pod);
        if (gone && !PodEvent.EVICTED.is(event) && !PodEvent.STOPPED.is(event)) {
            // Only its record was changed or deleted: here it has had its one DELETED.
            return Optional.empty();
        }
        PodItem item = PodItem.of(pod, null, () -> store.view().fleet());
        if (gone || event.isDeletion()) {
            return Optional.of(new Transition<>(Transition.Step.DELETED, item, item));
        }
        boolean bornBound =
                PodEvent.BOUND.is(event) && event.time().equals(pod.meta().createdAt());
        if (bornBound || PodEvent.CREATED.is(event)) {
            return Optional.of(new Transition<>(Transition.Step.ADDED, item, item));
        }
        return Optional.of(new Transition<>(Transition.Step.MODIFIED, item, former(event, item)));
    }

    @Override
    public void requireWriter(Caller caller, Ref ref) {
        caller.requireWorkloadWriter(ref.namespace());
    }

    @Override
    public Stored<PodItem> create(Draft draft, ObjectNode object) {
        Translated<PodObject> translated = Given.TRANSLATOR.pod(object);
        PodRequest given = translated.value().request();
        if (visible(draft, given.meta().ref()).isPresent()) {
            throw resource().alreadyExists(given.meta().name());
        }
        PodRequest request = new PodRequest(
                Given.keeping(given.meta(), Given.rest(object)), given.spec(), given.nodeName(), List.of());
        return Stored.of(item(draft, pods.create(draft, request, false).resource()), translated)
                .warning(PodSpecs.claimWarnings(translated.value().references()));
    }

    @Override
    public Stored<PodItem> update(Draft draft, PodItem stored, Edit edit) {
        PodRequest given = Given.TRANSLATOR.pod(edit.wanted()).value().request();
        PodRequest request = new PodRequest(
                Given.keeping(given.meta(), edit, Given::rest),
                PodSpecs.keepingNativeFields(given.spec(), stored.pod().spec()),
                given.nodeName(),
                List.of());
        return new Stored<>(item(draft, pods.update(draft, stored.pod(), request)), List.of());
    }

    @Override
    public void delete(Draft draft, PodItem stored, WriteOptions options) {
        delete(draft, stored.pod().ref());
    }

    /** Earlier pods of its name that finished go too: otherwise one of them would take its place. */
    void delete(Draft draft, Ref ref) {
        visible(draft, ref).ifPresent(newest -> pods.delete(draft, newest));
        PodFilter finished = PodFilter.visibleTo(draft.caller(), ref.namespace())
                .named(ref.name())
                .inPhases(Set.of(Phase.Finished));
        queries.all(draft.pods(), finished).forEach(pod -> pods.delete(draft, pod));
    }

    static Optional<Pod> visible(Draft draft, Ref ref) {
        return draft.pods().named(ref).filter(pod -> !PodItem.isGone(pod));
    }

    /** Only an update changes labels, so the other events need no look into the past. */
    private static @Nullable PodItem former(Event event, PodItem item) {
        if (PodEvent.UPDATED.is(event)) {
            return null;
        }
        if (PodEvent.BOUND.is(event) || item.nodeName().isEmpty()) {
            return item.withStatus(PodStatus.PENDING);
        }
        return item.withStatus(PodStatus.PENDING.bound(item.nodeName(), List.of(), event.time()));
    }

    private PodItem item(Draft draft, Pod pod) {
        return items(draft, List.of(pod)).get(0);
    }

    private List<PodItem> items(Draft draft, List<Pod> found) {
        return views.prepare(draft, found).get().stream()
                .map(view -> PodItem.of(view.pod(), view.pendingReason(), draft::fleet))
                .toList();
    }
}
