package dev.taintd.store;

import static java.util.Objects.requireNonNull;

import dev.taintd.input.Json;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Sends a draft's rows and events to the database, inside the transaction that holds the lock. */
@Component
class DraftWriter {

    /** A large draft is turned into text a piece at a time, so that its size in memory stays that of its objects. */
    private static final int PIECE = 500;

    /** @param recent its last events: all of them, unless there are more than the feed's tail would keep */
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
        Chunks.of(updated, PIECE).forEach(piece -> pods.update(pipeline, rows(piece, false, speller)));
        Chunks.of(created, PIECE).forEach(piece -> pods.insert(pipeline, rows(piece, true, speller)));
    }

    private static List<PodTable.Row> rows(List<DraftPods.Entry> entries, boolean created, PodJson.Speller speller) {
        List<PodTable.Row> rows = new ArrayList<>(entries.size());
        for (DraftPods.Entry entry : entries) {
            Pod pod = requireNonNull(entry.current);
            PodJson json = speller.spell(pod);
            rows.add(new PodTable.Row(
                    json,
                    entry.seq,
                    created || !pod.spec().equals(requireNonNull(entry.stored).spec())));
        }
        return rows;
    }

    private Written writeEvents(Draft draft, Head head, Pipeline pipeline, PodJson.Speller speller) {
        Position position = head.position();
        List<Event> recent = new ArrayList<>();
        for (List<Change> piece : Chunks.of(draft.changes(), PIECE)) {
            List<Event> events = new ArrayList<>(piece.size());
            for (Change change : piece) {
                position = Position.of(position.number() + 1, draft.now(), head.origin());
                events.add(change.toEvent(position, draft.now(), data(change, speller)));
            }
            feed.append(pipeline, events);
            if (recent.size() >= FeedTail.MOST_EVENTS) {
                recent.clear();
            }
            recent.addAll(events);
        }
        return new Written(position, recent);
    }

    private static String data(Change change, PodJson.Speller speller) {
        if (change.resource() instanceof Pod pod) {
            return speller.spell(pod).eventData();
        }
        return Json.write(requireNonNull(change.data()));
    }
}
