package dev.taintd.kubernetes.api.reading;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.taintd.store.Feed;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.Position;
import dev.taintd.store.pod.PodEvent;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Tells what an object was before an event. An event holds only what came after, so this asks the one before it. */
@Component
class History {

    private static final long CACHED_CHARACTERS = 1 << 20;

    private final Feed feed;

    /** All watches ask about the same event at about the same time. */
    private final Cache<Position, Optional<Event>> previous = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .weigher((Position position, Optional<Event> event) ->
                    event.map(found -> found.data().length()).orElse(100))
            .executor(Runnable::run)
            .build();

    History(Feed feed) {
        this.feed = feed;
    }

    /** Empty if the previous event has been pruned. */
    <T> Optional<T> before(Source<T> source, Selection selection, Event event) {
        return previous.get(
                        event.position(),
                        position -> lookUp(source.events(selection).types(), event))
                .flatMap(source::transition)
                .map(Transition::item);
    }

    private Optional<Event> lookUp(Set<String> types, Event event) {
        // The node narrows the search to a short index range, except where the pod has only just come to it.
        String node = PodEvent.BOUND.is(event) ? null : event.node();
        EventFilter filter = EventFilter.ofTypes(types).onNode(node).inNamespace(event.namespace());
        return feed.latest(0, event.position().number() - 1, filter.about(event.subject()), 1).events().stream()
                .findFirst();
    }
}
