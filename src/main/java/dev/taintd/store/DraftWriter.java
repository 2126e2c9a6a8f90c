package dev.taintd.store;

import static java.util.Objects.requireNonNull;

import dev.taintd.input.Json;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Sends a draft's rows and events to the database, inside the transaction that holds the lock. Each is turned into text
 * only as it leaves, so a large draft takes no more memory than its objects.
 */
@Component
class DraftWriter {

    /** @param recent its events; none if they are more than the feed's tail would keep */
    record Written(Position head, List<Event> recent) {}

    private final JdbcTemplate jdbc;
    private final FeedTable feed;
    private final NodeTable nodes;
    private final PodTable pods;
    private final ResourceRows resources;

    DraftWriter(JdbcTemplate jdbc, FeedTable feed, NodeTable nodes, PodTable pods, ResourceRows resources) {
        this.jdbc = jdbc;
        this.feed = feed;
        this.nodes = nodes;
        this.pods = pods;
        this.resources = resources;
    }

    Written write(Draft draft, Head head) {
        draft.sideWrites().forEach(Runnable::run);
        if (draft.changes().isEmpty()) {
            return new Written(head.position(), List.of());
        }
        writeResources(draft);
        Pipeline pipeline = new Pipeline(jdbc);
        PodJson.Speller speller = new PodJson.Speller();
        writeNodes(draft, pipeline);
        writePods(draft, pipeline, speller);
        Written written = writeEvents(draft, head, pipeline, speller);
        feed.moveHead(pipeline, written.head(), draft.now());
        pipeline.send();
        return written;
    }

    private void writeResources(Draft draft) {
        for (Draft.CatalogKey key : draft.touchedResources()) {
            draft.fleet()
                    .find(key.kind(), key.ref())
                    .ifPresentOrElse(
                            resource -> resources.save(new ResourceRow(key.kind(), resource)),
                            () -> resources.deleteById(ResourceRow.id(key.kind(), key.ref())));
        }
    }

    private void writeNodes(Draft draft, Pipeline pipeline) {
        List<Node> saved = new ArrayList<>();
        List<String> deleted = new ArrayList<>();
        draft.touchedNodes()
                .forEach(name -> draft.fleet().node(name).ifPresentOrElse(saved::add, () -> deleted.add(name)));
        nodes.save(pipeline, saved);
        nodes.delete(pipeline, deleted);
    }

    /** New pods come last, once those that had their names have ended. */
    private void writePods(Draft draft, Pipeline pipeline, PodJson.Speller speller) {
        List<String> deleted = new ArrayList<>();
        List<DraftPods.Entry> updated = new ArrayList<>();
        List<DraftPods.Entry> created = new ArrayList<>();
        for (DraftPods.Entry entry : draft.pods().changedEntries()) {
            if (entry.current == null) {
                deleted.add(requireNonNull(entry.stored).uid());
            } else {
                (entry.stored == null ? created : updated).add(entry);
            }
        }
        pods.delete(pipeline, deleted);
        pods.update(pipeline, updated.stream().map(entry -> row(entry, speller)));
        pods.insert(pipeline, created.stream().map(entry -> row(entry, speller)));
    }

    private static PodTable.Row row(DraftPods.Entry entry, PodJson.Speller speller) {
        Pod pod = requireNonNull(entry.current);
        return new PodTable.Row(
                speller.spell(pod),
                entry.seq,
                entry.stored == null || !pod.spec().equals(entry.stored.spec()));
    }

    private Written writeEvents(Draft draft, Head head, Pipeline pipeline, PodJson.Speller speller) {
        List<Change> changes = draft.changes();
        IntFunction<Position> position =
                index -> Position.of(head.position().number() + index + 1, draft.now(), head.origin());
        FeedTail.Arrivals recent = new FeedTail.Arrivals();
        feed.append(pipeline, IntStream.range(0, changes.size()).mapToObj(index -> {
            Change change = changes.get(index);
            return recent.add(change.toEvent(position.apply(index), draft.now(), data(change, speller)));
        }));
        return new Written(position.apply(changes.size() - 1), recent.events());
    }

    private static String data(Change change, PodJson.Speller speller) {
        if (change.resource() instanceof Pod pod) {
            return speller.spell(pod).eventData();
        }
        return Json.write(requireNonNull(change.data()));
    }
}
