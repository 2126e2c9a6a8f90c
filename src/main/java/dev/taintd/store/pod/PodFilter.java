package dev.taintd.store.pod;

import dev.taintd.access.Caller;
import dev.taintd.json.Json;
import dev.taintd.model.Import;
import dev.taintd.model.Owner;
import dev.taintd.model.Phase;
import dev.taintd.model.Ref;
import dev.taintd.model.Requirement;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.Where;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which pods a search wants. Each step narrows it further, and one that is given nothing does not. */
public final class PodFilter {

    private static final Set<Phase> ALWAYS_LIVE = Set.of(Phase.Pending, Phase.Bound);

    private static final String CONTAINS = "strpos(concat(namespace, '/', name, ' ', node_name), ?) > 0";

    private final Where where = new Where();

    private PodFilter() {}

    /** @param namespace null for all that the caller sees */
    public static PodFilter visibleTo(Caller caller, @Nullable String namespace) {
        return visibleTo(caller, namespace == null ? Set.of() : Set.of(namespace));
    }

    /** @param namespaces empty for all that the caller sees */
    public static PodFilter visibleTo(Caller caller, Set<String> namespaces) {
        caller.requireReaderOfAll(namespaces);
        PodFilter filter = new PodFilter();
        filter.where.in("namespace", namespaces.isEmpty() ? caller.namespaces() : namespaces);
        return filter;
    }

    public PodFilter named(@Nullable String name) {
        where.equal("name", name);
        return this;
    }

    /** Each word must be part of "namespace/name" or of the node's name. */
    public PodFilter containing(Set<String> words) {
        words.forEach(word -> where.and(CONTAINS, word.toLowerCase(Locale.ROOT)));
        return this;
    }

    /** Those that contain the word, have it as a label, or run on one of these nodes. */
    public PodFilter describedBy(String word, List<String> nodes) {
        int equals = word.indexOf('=');
        where.and(
                "(" + CONTAINS + " or labels ->> ? = ? or node_name in (select unnest(?::text[])))",
                word.toLowerCase(Locale.ROOT),
                word.substring(0, Math.max(0, equals)),
                word.substring(equals + 1),
                nodes.toArray(String[]::new));
        return this;
    }

    /** @param due null for both those whose deadline has passed and the others */
    public PodFilter due(@Nullable Boolean due, Instant now) {
        if (due != null) {
            where.and(due ? "evict_at <= ?" : "evict_at > ?", Sql.time(now));
        }
        return this;
    }

    public PodFilter onNodes(@Nullable Set<String> nodes) {
        where.in("node_name", nodes == null ? Set.of() : nodes);
        return this;
    }

    public PodFilter inPhases(Set<Phase> phases) {
        where.in("phase", phases.stream().map(Phase::name).toList());
        if (!phases.isEmpty() && ALWAYS_LIVE.containsAll(phases)) {
            // Implied by the phases, and spelled out so that the indexes of live pods serve.
            where.and("ended_at is null");
        }
        return this;
    }

    public static PodFilter live() {
        return new PodFilter().notEnded();
    }

    public PodFilter withUids(Collection<String> uids) {
        where.in("uid", uids);
        return this;
    }

    /** The bound members of these groups. */
    public static PodFilter boundIn(Collection<Ref> groups) {
        PodFilter filter = new PodFilter();
        filter.where.and(
                "phase = 'Bound' and (namespace, group_name) in (select * from unnest(?::text[], ?::text[]))",
                groups.stream().map(Ref::namespace).toArray(String[]::new),
                groups.stream().map(Ref::name).toArray(String[]::new));
        return filter;
    }

    public PodFilter importedBy(String caller) {
        where.and("(meta -> 'imports')::jsonb @> ?::jsonb", Json.write(List.of(Import.of(caller, true, false))));
        return this;
    }

    /** Pending, bound or stopping. */
    public PodFilter notEnded() {
        where.and("ended_at is null");
        return this;
    }

    public PodFilter countingDown() {
        where.and("evict_at is not null");
        return this;
    }

    public PodFilter ownedBy(String namespace, Owner owner) {
        where.equal("namespace", namespace)
                .equal("owner_kind", owner.kind().name())
                .equal("owner_name", owner.name());
        return this;
    }

    /** Those whose first event is no later than this position. */
    public PodFilter createdBy(long position) {
        where.and("seq <= ?", position);
        return this;
    }

    public PodFilter stopping(@Nullable Boolean stopping) {
        if (stopping != null) {
            where.and(stopping ? "stop_by is not null" : "stop_by is null");
        }
        return this;
    }

    public PodFilter labelled(List<Requirement> requirements) {
        where.labels(requirements);
        return this;
    }

    /** Leaves out evicted pods once they have stopped. */
    public PodFilter withoutGone() {
        where.and("(phase <> 'Evicted' or stop_by is not null)");
        return this;
    }

    Where where() {
        return where.copy();
    }
}
