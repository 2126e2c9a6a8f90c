package dev.taintd.store.feed;

import dev.taintd.store.jdbc.Where;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which events a reader wants. What is empty does not narrow.
 *
 * @param visibleNamespaces the only namespaces that the reader may see; events outside any are always visible
 */
public record EventFilter(
        Set<String> types, Set<String> nodes, Set<String> namespaces, Set<String> visibleNamespaces, EventSearch search)
        implements Predicate<Event> {

    public static final EventFilter ALL = ofTypes(Set.of());

    public static EventFilter ofTypes(Set<String> types) {
        return new EventFilter(types, Set.of(), Set.of(), Set.of(), EventSearch.NONE);
    }

    /** @param node null for any */
    public EventFilter onNode(@Nullable String node) {
        return node == null ? this : new EventFilter(types, Set.of(node), namespaces, visibleNamespaces, search);
    }

    /** @param namespace null for any */
    public EventFilter inNamespace(@Nullable String namespace) {
        return namespace == null ? this : new EventFilter(types, nodes, Set.of(namespace), visibleNamespaces, search);
    }

    public EventFilter seeingOnly(Set<String> visible) {
        return new EventFilter(types, nodes, namespaces, visible, search);
    }

    /** @param subject null for any */
    public EventFilter about(@Nullable String subject) {
        return subject == null
                ? this
                : new EventFilter(
                        types,
                        nodes,
                        namespaces,
                        visibleNamespaces,
                        new EventSearch(Set.of(subject), search.actors(), search.range()));
    }

    @Override
    public boolean test(Event event) {
        return search.matches(event)
                && allows(types, event.type())
                && allows(nodes, event.node())
                && allows(namespaces, event.namespace())
                && (event.namespace() == null || allows(visibleNamespaces, event.namespace()));
    }

    void narrow(Where where) {
        search.narrow(where);
        where.in("type", types).in("node", nodes).in("namespace", namespaces);
        if (!visibleNamespaces.isEmpty()) {
            where.and("(namespace is null or namespace = any (?))", (Object) visibleNamespaces.toArray(String[]::new));
        }
    }

    private static boolean allows(Set<String> wanted, @Nullable String value) {
        return wanted.isEmpty() || (value != null && wanted.contains(value));
    }
}
