package dev.taintd.kubernetes.api.kinds;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Column;
import dev.taintd.kubernetes.api.reading.Batch;
import dev.taintd.kubernetes.api.reading.Selection;
import dev.taintd.kubernetes.api.reading.Source;
import dev.taintd.kubernetes.api.reading.Transition;
import dev.taintd.model.Meta;
import dev.taintd.model.Ref;
import dev.taintd.store.Feed;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Events, which are read off the feed. As in Kubernetes, a list holds only recent ones. */
@Component
class EventResource implements Source<Notice> {

    private static final int MAX_LISTED = 1000;

    /** How many positions a list looks back over, which bounds the search for one object's events. */
    private static final long LOOK_BACK = 100_000;

    private static final String NAME = "involvedObject.name";
    private static final String KIND = "involvedObject.kind";
    private static final String NAMESPACE = "involvedObject.namespace";

    private static final Map<String, Function<Notice, String>> FIELDS = Map.of(
            NAME,
            notice -> notice.involved().name(),
            KIND,
            notice -> notice.about().kind(),
            NAMESPACE,
            notice -> requireNonNullElse(notice.involved().namespace(), ""),
            "involvedObject.uid",
            EventResource::involvedUid,
            "involvedObject.apiVersion",
            notice -> notice.about().apiVersion(),
            "reason",
            Notice::reason,
            "type",
            Notice::type,
            "source",
            Notice::actor);

    private static final List<Column<Notice>> COLUMNS = List.of(
            Column.age("Last Seen", Notice::meta),
            Column.of("Type", Notice::type),
            Column.of("Reason", Notice::reason),
            Column.of(
                    "Object",
                    notice -> notice.about().kind().toLowerCase(Locale.ROOT) + "/"
                            + notice.involved().name()),
            Column.wide("Source", Notice::actor),
            Column.of("Message", Notice::message),
            Column.wide("Name", notice -> notice.meta().name()));

    private final Feed feed;

    EventResource(Feed feed) {
        this.feed = feed;
    }

    @Override
    public ApiResource resource() {
        return ApiResource.EVENTS;
    }

    @Override
    public Meta meta(Notice notice) {
        return notice.meta();
    }

    @Override
    public ObjectNode show(Notice notice) {
        String time = Given.time(requireNonNull(notice.meta().createdAt()));
        ObjectNode object = Given.show(resource(), notice.meta());
        ObjectNode involved = object.putObject("involvedObject")
                .put("apiVersion", notice.about().apiVersion())
                .put("kind", notice.about().kind())
                .put("name", notice.involved().name())
                .put("uid", involvedUid(notice));
        if (notice.involved().namespace() != null) {
            involved.put("namespace", notice.involved().namespace());
        }
        object.putObject("source").put("component", notice.actor());
        return object.put("type", notice.type())
                .put("reason", notice.reason())
                .put("message", notice.message())
                .put("firstTimestamp", time)
                .put("lastTimestamp", time)
                .put("count", 1);
    }

    @Override
    public List<Column<Notice>> columns() {
        return COLUMNS;
    }

    @Override
    public Map<String, Function<Notice, String>> fields() {
        return FIELDS;
    }

    @Override
    public Optional<Notice> find(Draft draft, Ref ref) {
        return Notice.positionIn(ref.name())
                .flatMap(position -> feed.latest(position - 1, position, EventFilter.ALL, 1).events().stream()
                        .findFirst())
                .flatMap(Notice::of)
                .filter(notice -> notice.meta().ref().equals(ref));
    }

    @Override
    public Batch<Notice> scan(Draft draft, Selection selection, long version, @Nullable Ref after, int enough) {
        List<Notice> notices = feed
                .latest(version - LOOK_BACK, version, events(selection).about(subject(selection)), MAX_LISTED)
                .events()
                .stream()
                .flatMap(event -> Notice.of(event).stream())
                .filter(notice -> after == null || notice.meta().ref().compareTo(after) > 0)
                .toList();
        return new Batch<>(notices, null);
    }

    @Override
    public EventFilter events(Selection selection) {
        String kind = selection.fields().pinned(KIND);
        String namespace = selection.namespace();
        if (ApiResource.NODES.kind().equals(kind)) {
            return EventFilter.ofTypes(Event.NODE_TYPES)
                    .onNode(selection.fields().pinned(NAME));
        }
        if (kind != null || (namespace != null && !namespace.equals(Notice.NODE_NAMESPACE))) {
            return selection.eventsOf(Notice.POD_TYPES);
        }
        Set<String> types = new HashSet<>(Notice.POD_TYPES);
        types.addAll(Event.NODE_TYPES);
        return EventFilter.ofTypes(types)
                .seeingOnly(namespace == null ? selection.caller().namespaces() : Set.of(namespace));
    }

    @Override
    public Optional<Transition<Notice>> transition(Event event) {
        return Notice.of(event).map(notice -> new Transition<>(Transition.Step.ADDED, notice, notice));
    }

    /** The feed's subject of the one pod that a selection is about, if it is about one. */
    private static @Nullable String subject(Selection selection) {
        String name = selection.fields().pinned(NAME);
        String namespace = selection.fields().pinned(NAMESPACE);
        if (namespace == null && !Notice.NODE_NAMESPACE.equals(selection.namespace())) {
            namespace = selection.namespace();
        }
        return name == null || namespace == null ? null : new Ref(namespace, name).toString();
    }

    /** A kubelet gives its node's name as the uid, and kubectl describe looks for that. */
    private static String involvedUid(Notice notice) {
        return notice.about() == ApiResource.NODES
                ? notice.involved().name()
                : notice.involved().uid();
    }
}
