package dev.taintd.store.fleet;

import dev.taintd.store.feed.Event;
import dev.taintd.store.pod.PodEvent;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
    private final Supplier<Set<String>> eventTypes = SingletonSupplier.of(this::listEventTypes);

    /** Looked up late: the services belong to features, which are built on the store. */
    Kinds(ObjectProvider<Source> services) {
        sources = SingletonSupplier.of(() -> services.stream().toList());
    }

    public List<Kind<?>> all() {
        return sources.get().stream().<Kind<?>>map(Source::kind).toList();
    }

    /** Of nodes, pods, every other kind and the feed itself. */
    public Set<String> eventTypes() {
        return eventTypes.get();
    }

    /** @param wanted a type, or the beginning of some followed by {@code .*} */
    public Stream<String> eventTypes(String wanted) {
        return eventTypes().stream()
                .filter(type -> wanted.endsWith(".*")
                        ? type.startsWith(wanted.substring(0, wanted.length() - 1))
                        : type.equals(wanted));
    }

    private Set<String> listEventTypes() {
        Set<String> types = new TreeSet<>(Event.NODE_TYPES);
        types.addAll(PodEvent.TYPES);
        types.add(Event.RESTORED);
        sources.get().forEach(source -> types.addAll(source.eventTypes()));
        return Collections.unmodifiableSet(types);
    }
}
