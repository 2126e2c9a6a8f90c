package dev.taintd.store;

import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which events a reader wants. What is empty or null does not narrow.
 *
 * @param visibleNamespaces the only namespaces that the reader may see; events outside any are always visible
 */
public record EventFilter(
        Set<String> types, @Nullable String node, @Nullable String namespace, Set<String> visibleNamespaces)
        implements Predicate<Event> {

    public static final EventFilter ALL = new EventFilter(Set.of(), null, null, Set.of());

    @Override
    public boolean test(Event event) {
        return (types.isEmpty() || types.contains(event.type()))
                && (node == null || node.equals(event.node()))
                && (namespace == null || namespace.equals(event.namespace()))
                && (visibleNamespaces.isEmpty()
                        || event.namespace() == null
                        || visibleNamespaces.contains(event.namespace()));
    }

    void narrow(Where where) {
        where.in("type", types).equal("node", node).equal("namespace", namespace);
        if (!visibleNamespaces.isEmpty()) {
            where.and("(namespace is null or namespace = any (?))", (Object) visibleNamespaces.toArray(String[]::new));
        }
    }
}
