package dev.taintd.store.draft;

import static java.util.Objects.requireNonNull;

import dev.taintd.json.Json;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventTable;
import dev.taintd.store.feed.FeedTable;
import dev.taintd.store.feed.FeedTail;
import dev.taintd.store.feed.Head;
import dev.taintd.store.feed.Position;
import dev.taintd.store.feed.StoredEvent;
import dev.taintd.store.fleet.ResourceEntity;
import dev.taintd.store.fleet.ResourceRepository;
import dev.taintd.store.jdbc.StatementBatch;
import dev.taintd.store.node.HoldChanges;
import dev.taintd.store.node.NodeWriter;
import dev.taintd.store.pod.PodClassWriter;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodJson;
import dev.taintd.store.pod.PodTable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Sends a draft's rows and events to the database, inside the transaction that holds the lock. Each is turned into text
 * only as it leaves, so a large draft takes no more memory than its objects.
 */
@Component
public class DraftWriter {

    /** @param recent its events; none if they are more than the feed's tail would keep */
    public record Written(Position head, List<Event> recent) {}

    private final JdbcTemplate jdbc;
    private final FeedTable feed;
    private final EventTable eventTable;

    private final PodTable pods;
    private final PodClassWriter classes;
    private final ResourceRepository resources;

    DraftWriter(
            JdbcTemplate jdbc,
            FeedTable feed,
            EventTable eventTable,
            PodTable pods,
            PodClassWriter classes,
            ResourceRepository resources) {
        this.classes = classes;
        this.jdbc = jdbc;
        this.feed = feed;
        this.eventTable = eventTable;

        this.pods = pods;
        this.resources = resources;
    }

    public Written write(Draft draft, Head head) {
        draft.sideWrites().forEach(Runnable::run);
        Written written = draft.changes().isEmpty() && draft.classUpdates().isEmpty()
                ? new Written(head.position(), List.of())
                : writeChanges(draft, head);
        feed.delayExpiryIfLong(draft.now(), draft.age());
        return written;
    }

    private Written writeChanges(Draft draft, Head head) {
        writeResources(draft);
        StatementBatch batch = new StatementBatch(jdbc);
        PodJson.Serializer serializer = new PodJson.Serializer();
        FeedTail.Arrivals recent = new FeedTail.Arrivals();
        writeNodes(draft, batch);
        pods.write(batch, draft.pods(), serializer);
        eventTable.append(batch, events(draft, head, serializer, recent));
        long inClasses = draft.classUpdates().stream()
                .mapToLong(update -> update.pods().members().size())
                .sum();
        Position last = Position.of(draft.position() + inClasses, draft.now(), head.origin());
        feed.moveHead(batch, last, draft.now());
        batch.send();
        if (inClasses > 0) {
            classes.update(draft.classUpdates(), draft.position(), head).forEach(recent::add);
        }
        return new Written(last, recent.events());
    }

    private void writeResources(Draft draft) {
        for (Draft.CatalogKey key : draft.touchedResources()) {
            draft.fleet()
                    .find(key.kind(), key.ref())
                    .ifPresentOrElse(
                            resource -> resources.save(new ResourceEntity(key.kind(), resource)),
                            () -> resources.deleteById(ResourceEntity.id(key.kind(), key.ref())));
        }
    }

    private static void writeNodes(Draft draft, StatementBatch batch) {
        Map<String, Node> stored = new HashMap<>();
        Map<String, Node> saved = new LinkedHashMap<>();
        HoldChanges holds = new HoldChanges(draft.now());
        for (Change change : draft.changes()) {
            if (change.resource() instanceof Node node && change.data() instanceof NodeChange) {
                // One that is deleted afterwards is written too, as the holds that it had meanwhile refer to it.
                if (saved.put(node.name(), node) == null && change.before() instanceof Node before) {
                    stored.put(node.name(), before);
                }
                holds.nodeChanged((Node) change.before(), change.isDeletion() ? null : node, change.actor());
            } else if (change.resource() instanceof Pod pod && change.type().equals(PodEvent.EVICTED.type())) {
                holds.podEvicted(pod);
            }
        }
        List<String> deleted = saved.keySet().stream()
                .filter(name -> draft.fleet().host(name).isEmpty())
                .toList();
        NodeWriter.write(batch, stored, saved.values(), deleted, holds);
    }

    private static Stream<StoredEvent> events(
            Draft draft, Head head, PodJson.Serializer serializer, FeedTail.Arrivals recent) {
        return IntStream.range(0, draft.changes().size()).mapToObj(index -> {
            Change change = draft.changes().get(index);
            Position position = Position.of(head.position().number() + index + 1, draft.now(), head.origin());
            Event event = recent.add(change.toEvent(position, draft.now(), data(change, serializer)));
            return change.isRenewal() ? StoredEvent.renewal(event) : StoredEvent.whole(event);
        });
    }

    private static String data(Change change, PodJson.Serializer serializer) {
        if (change.resource() instanceof Pod pod) {
            return serializer.serialize(pod).eventData();
        }
        return Json.write(requireNonNull(change.data()));
    }
}
