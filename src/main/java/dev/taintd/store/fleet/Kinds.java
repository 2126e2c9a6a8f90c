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
    }

    private final Supplier<List<Kind<?>>> all;

    /** Looked up late: the services belong to features, which are built on the store. */
    Kinds(ObjectProvider<Source> services) {
        all = SingletonSupplier.of(
                () -> services.stream().<Kind<?>>map(Source::kind).toList());
    }

    public List<Kind<?>> all() {
        return all.get();
    }

    /** Of nodes, pods and every other kind. */
    public Set<String> eventTypes() {
        Set<String> types = new TreeSet<>(Event.NODE_TYPES);
        types.addAll(PodEvent.TYPES);
        all().forEach(kind -> types.addAll(kind.eventTypes()));
        return types;
    }
}
