package dev.taintd.store.fleet;

import dev.taintd.store.feed.Event;
import dev.taintd.store.pod.PodEvent;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Every stored kind. A kind joins by having a service that is a {@link Source}. */
@Component
public class Kinds {
    public interface Source {
        Kind<?> kind();

        default Set<String> eventTypes() {
            return kind().eventTypes();
        }
    }

    private final Supplier<List<Source>> sources;

    /** Looked up late: the services belong to features, which are built on the store. */
    Kinds(ObjectProvider<Source> services) {
        sources = SingletonSupplier.of(() -> services.stream().toList());
    }

    public List<Kind<?>> all() {
        return sources.get().stream().<Kind<?>>map(Source::kind).toList();
    }

    /** Of nodes, pods, every other kind and the feed itself. */
    public Set<String> eventTypes() {
        Set<String> types = new TreeSet<>(Event.NODE_TYPES);
        types.addAll(PodEvent.TYPES);
        types.add(Event.RESTORED);
        sources.get().forEach(source -> types.addAll(source.eventTypes()));
        return types;
    }
}
