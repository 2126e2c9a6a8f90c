package dev.taintd.store;

import dev.taintd.access.Caller;
import dev.taintd.model.Phase;
import dev.taintd.model.Selector;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which pods a list wants. What is empty or null does not narrow.
 *
 * @param withoutGone leaves out evicted pods once they have stopped
 */
public record PodFilter(
        Set<String> namespaces,
        @Nullable String name,
        @Nullable String nodeName,
        Set<Phase> phases,
        @Nullable Boolean stopping,
        Selector selector,
        boolean withoutGone) {

    /** What a caller's list of one namespace, or of all, may cover. */
    public static Set<String> namespacesOf(Caller caller, @Nullable String namespace) {
        caller.requireReader(namespace);
        return namespace == null ? caller.namespaces() : Set.of(namespace);
    }

    Where where() {
        Where where = new Where()
                .in("namespace", namespaces)
                .equal("name", name)
                .equal("node_name", nodeName)
                .in("phase", phases.stream().map(Phase::name).toList())
                .labels(selector.requirements());
        if (!phases.isEmpty() && Set.of(Phase.Pending, Phase.Bound).containsAll(phases)) {
            // Implied by the phases, and spelled out so that the indexes of live pods serve.
            where.and("ended_at is null");
        }
        if (stopping != null) {
            where.and(stopping ? "stop_by is not null" : "stop_by is null");
        }
        return withoutGone ? where.and("(phase <> 'Evicted' or stop_by is not null)") : where;
    }
}
