package dev.taintd.store;

import dev.taintd.model.Ref;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.FeedPage;
import dev.taintd.store.feed.FeedTail;
import dev.taintd.store.feed.Position;
import dev.taintd.store.fleet.FleetCache;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodSource;
import dev.taintd.store.pod.PodTable;
import dev.taintd.store.pod.StoredPod;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;

/** Reads and parses pods while the write lane is busy with another turn, so that their own turn is shorter. */
@Component
public class ReadAhead {

    private static final EventFilter POD_EVENTS = EventFilter.ofTypes(PodEvent.TYPES);

    private final PodTable table;
    private final FleetCache fleetCache;
    private final Feed feed;

    ReadAhead(PodTable table, FleetCache fleetCache, Feed feed) {
        this.table = table;
        this.fleetCache = fleetCache;
        this.feed = feed;
    }

    /** Gives what hands a later draft those that have not changed meanwhile. It fetches the others as usual. */
    public Consumer<Draft> pods(List<String> uids) {
        Position before = fleetCache.copy().position();
        List<StoredPod> rows = new ArrayList<>();
        try {
            table.find(PodSource.Key.UID, uids.stream().map(Ref::of).toList(), rows::add);
        } catch (JacksonException unreadable) {
            return draft -> {};
        }
        return draft -> draft.pods().adopt(unchanged(rows, before, draft.base()));
    }

    /** Only live ones, because pruning leaves no event. */
    private List<StoredPod> unchanged(List<StoredPod> rows, Position from, Position to) {
        FeedPage since = feed.recent(from, POD_EVENTS, FeedTail.MAX_EVENTS);
        if (since == null || !since.cursor().equals(to)) {
            return List.of();
        }
        Set<String> changed = since.events().stream().map(Event::subject).collect(Collectors.toSet());
        return rows.stream()
                .filter(row ->
                        row.pod().live() && !changed.contains(row.pod().ref().toString()))
                .toList();
    }
}
