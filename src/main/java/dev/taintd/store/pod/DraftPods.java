package dev.taintd.store.pod;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.store.jdbc.Chunks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pods that a draft has read or changed. Each key is fetched from the database once, and then answered here. */
public final class DraftPods {

    /** Keeps one query's result small, however many nodes a change covers. */
    private static final int KEYS_PER_QUERY = 250;

    /** Null is a pod that does not exist. */
    static final class Entry {
        final long seq;
        final @Nullable Pod stored;

        @Nullable
        Pod current;

        private Entry(long seq, @Nullable Pod stored) {
            this.seq = seq;
            this.stored = stored;
            this.current = stored;
        }
    }

    /** Entries are only ever added to an index, so what is found there is checked against its current state. */
    private static final class Index {
        final Set<Ref> fetched = new HashSet<>();
        final Map<Ref, List<Entry>> entries = new HashMap<>();

        /** As they are stored, for the keys that have not been fetched whole. */
        final Map<Ref, List<StoredPod>> outlines = new HashMap<>();
    }

    private final PodSource source;
    private final Consumer<StoredPod> loading;
    private final Map<String, Entry> byUid = new HashMap<>();
    private final Map<PodSource.Key, Index> indexes = new EnumMap<>(PodSource.Key.class);
    private final Set<Entry> touched = new LinkedHashSet<>();
    private long loadedCharacters;

    /** @param loading hears of each pod before it is kept, and may refuse it */
    public DraftPods(PodSource source, Consumer<StoredPod> loading) {
        this.source = source;
        this.loading = loading;
    }

    public boolean hasDatabase() {
        return !source.equals(PodSource.NONE);
    }

    public Optional<Pod> withUid(String uid) {
        if (!byUid.containsKey(uid)) {
            fetchUids(List.of(uid));
        }
        return Optional.ofNullable(known(uid));
    }

    /** The newest pod of this name, live or not. */
    public Optional<Pod> named(Ref ref) {
        Entry newest = null;
        for (Entry entry : entries(PodSource.Key.NAME, ref)) {
            if (entry.current != null && (newest == null || entry.seq > newest.seq)) {
                newest = entry;
            }
        }
        return Optional.ofNullable(newest == null ? null : newest.current);
    }

    /** The bound and the stopping pods of a node, oldest first. */
    public List<Pod> onNode(String node) {
        return current(entries(PodSource.Key.NODE, Ref.of(node)), pod -> node.equals(pod.occupiedNode()));
    }

    /** The bound members of a group, oldest first. */
    public List<Pod> inGroup(Ref group) {
        return current(entries(PodSource.Key.GROUP, group), pod -> pod.bound() && pod.group() != null);
    }

    /** The same with those that are evicted alone. */
    public List<Pod> inGang(Ref group) {
        return current(entries(PodSource.Key.GROUP, group), Pod::bound);
    }

    /** Oldest first. */
    public List<Pod> pendingInGroup(Ref group) {
        return current(entries(PodSource.Key.GROUP, group), Pod::pending);
    }

    /** Those of these pods that still exist, in this order. */
    public List<Pod> withUids(List<String> uids) {
        fetchUids(uids);
        return uids.stream().map(this::known).filter(Objects::nonNull).toList();
    }

    /** How much text this draft has read. */
    public long loadedCharacters() {
        return loadedCharacters;
    }

    /** The state that this draft has given a pod since the caller read it; empty if it was deleted. */
    public Optional<Pod> latest(Pod pod) {
        return withUid(pod.uid());
    }

    /** Fetches many at once, ahead of asking for them one by one. */
    public void fetchNames(Collection<Ref> names) {
        fetch(PodSource.Key.NAME, names);
    }

    public void fetchUids(Collection<String> uids) {
        fetch(
                PodSource.Key.UID,
                uids.stream()
                        .filter(uid -> !byUid.containsKey(uid))
                        .map(Ref::of)
                        .toList());
    }

    public void fetchNodes(Collection<String> nodes) {
        fetch(PodSource.Key.NODE, nodes.stream().map(Ref::of).toList());
    }

    /**
     * What {@link #onNode} gives for each of these nodes. Pods that the draft has not loaded come as
     * {@linkplain PodClass outlines}, which are enough to decide on and far cheaper.
     */
    public List<Pod> outlinesOn(Collection<String> nodes) {
        return outlines(
                PodSource.Key.NODE,
                nodes.stream().map(Ref::of).toList(),
                some -> PodFilter.live().onNodes(some.stream().map(Ref::name).collect(Collectors.toSet())),
                pod -> pod.occupiedNode() == null ? null : Ref.of(pod.occupiedNode()));
    }

    /** Likewise for {@link #inGroup}. */
    public List<Pod> outlinesIn(Collection<Ref> groups) {
        return outlines(PodSource.Key.GROUP, groups, PodFilter::boundIn, pod -> pod.bound() ? pod.group() : null);
    }

    /**
     * Likewise for a search.
     *
     * @param wanted the same condition as the filter, for the pods that the draft has loaded
     */
    public List<Pod> outlines(PodFilter filter, Predicate<Pod> wanted) {
        List<StoredPod> stored = new ArrayList<>();
        readOutlines(filter, stored::add);
        return overlay(stored, byUid.values(), wanted);
    }

    public void fetchGroups(Collection<Ref> groups) {
        fetch(PodSource.Key.GROUP, groups);
    }

    /** Takes in the result of a search, and returns those pods as this draft has them. */
    public List<Pod> adopt(List<StoredPod> found) {
        List<Pod> pods = new ArrayList<>();
        for (StoredPod row : found) {
            Entry entry = keep(row);
            if (entry.current != null) {
                pods.add(entry.current);
            }
        }
        return pods;
    }

    /**
     * A pod that is not known here is a new one: a stored pod has to be read before it can be changed.
     *
     * @param pod null to delete it
     * @return how to undo this
     */
    public Runnable set(String uid, @Nullable Pod pod, long position) {
        Entry known = byUid.get(uid);
        Entry entry = known == null || known.current == null ? new Entry(position, null) : known;
        Pod before = entry.current;
        entry.current = pod;
        byUid.put(uid, entry);
        touched.add(entry);
        if (pod != null) {
            file(entry, before, pod);
        }
        return () -> {
            entry.current = before;
            byUid.put(uid, requireNonNullElse(known, entry));
        };
    }

    /** Without asking the database. */
    @Nullable
    public Pod known(String uid) {
        Entry entry = byUid.get(uid);
        return entry == null ? null : entry.current;
    }

    @SuppressWarnings("ReferenceEquality") // Every change makes a new instance, and an undo puts the old one back.
    List<Entry> changedEntries() {
        return touched.stream().filter(entry -> entry.current != entry.stored).toList();
    }

    List<String> changedUids() {
        return changedEntries().stream()
                .map(entry -> requireNonNullElse(entry.current, entry.stored).uid())
                .toList();
    }

    public List<Pod> changed() {
        return changedEntries().stream()
                .map(entry -> entry.current)
                .filter(Objects::nonNull)
                .toList();
    }

    private List<Pod> outlines(
            PodSource.Key key,
            Collection<Ref> values,
            Function<List<Ref>, PodFilter> filter,
            Function<Pod, @Nullable Ref> keyOf) {
        Index index = index(key);
        List<Ref> missing = values.stream()
                .filter(value -> !index.fetched.contains(value) && !index.outlines.containsKey(value))
                .toList();
        for (List<Ref> chunk : Chunks.of(missing, KEYS_PER_QUERY)) {
            Map<Ref, List<StoredPod>> found = new HashMap<>();
            chunk.forEach(value -> found.put(value, new ArrayList<>()));
            readOutlines(filter.apply(chunk), row -> {
                // A pod that cannot be read does not know its group.
                Ref value = keyOf.apply(row.pod());
                if (value != null) {
                    requireNonNull(found.get(value)).add(row);
                }
            });
            index.outlines.putAll(found);
        }
        return values.stream()
                .flatMap(value -> overlay(
                        index.outlines.getOrDefault(value, List.of()),
                        index.entries.getOrDefault(value, List.of()),
                        pod -> value.equals(keyOf.apply(pod)))
                        .stream())
                .toList();
    }

    private void readOutlines(PodFilter filter, Consumer<StoredPod> found) {
        source.findClasses(
                filter,
                alike -> alike.members().forEach(row -> {
                    count(row);
                    found.accept(row);
                }));
    }

    /** The draft's own state of a pod takes the place of its outline. */
    private List<Pod> overlay(List<StoredPod> outlines, Collection<Entry> loaded, Predicate<Pod> wanted) {
        Stream<Entry> others = outlines.stream()
                .filter(row -> !byUid.containsKey(row.pod().uid()))
                .map(row -> new Entry(row.seq(), row.pod()));
        return oldestFirst(Stream.concat(others, loaded.stream().distinct()), wanted);
    }

    private void count(StoredPod row) {
        loading.accept(row);
        loadedCharacters += row.metaCharacters() + row.specCharacters();
    }

    private Entry keep(StoredPod row) {
        Entry entry = byUid.get(row.pod().uid());
        if (entry == null) {
            count(row);
            entry = new Entry(row.seq(), row.pod());
            byUid.put(row.pod().uid(), entry);
            file(entry, null, row.pod());
        }
        return entry;
    }

    private void file(Entry entry, @Nullable Pod before, Pod pod) {
        if (before == null) {
            file(PodSource.Key.NAME, pod.ref(), entry);
            Ref group = pod.gang();
            if (group != null) {
                file(PodSource.Key.GROUP, group, entry);
            }
        }
        String node = pod.status().nodeName();
        if (node != null && (before == null || !node.equals(before.status().nodeName()))) {
            file(PodSource.Key.NODE, Ref.of(node), entry);
        }
    }

    private void file(PodSource.Key key, Ref value, Entry entry) {
        index(key).entries.computeIfAbsent(value, absent -> new ArrayList<>(1)).add(entry);
    }

    private List<Entry> entries(PodSource.Key key, Ref value) {
        if (!index(key).fetched.contains(value)) {
            fetch(key, List.of(value));
        }
        return index(key).entries.getOrDefault(value, List.of());
    }

    private void fetch(PodSource.Key key, Collection<Ref> values) {

        if (values.isEmpty()) {
            return;
        }
        Set<Ref> fetched = index(key).fetched;
        List<Ref> missing = values.stream()
                .filter(value -> !fetched.contains(value))
                .distinct()
                .toList();
        for (List<Ref> chunk : Chunks.of(missing, KEYS_PER_QUERY)) {
            source.find(key, chunk, this::keep);
            // Only now: the next command must not take a fetch that was refused midway for a whole one.
            fetched.addAll(chunk);
        }
    }

    private Index index(PodSource.Key key) {
        return indexes.computeIfAbsent(key, absent -> new Index());
    }

    private static List<Pod> current(List<Entry> entries, Predicate<Pod> wanted) {
        return oldestFirst(entries.stream().distinct(), wanted);
    }

    private static List<Pod> oldestFirst(Stream<Entry> entries, Predicate<Pod> wanted) {
        return entries.sorted(Comparator.comparingLong(entry -> entry.seq))
                .map(entry -> entry.current)
                .filter(pod -> pod != null && wanted.test(pod))
                .toList();
    }
}
