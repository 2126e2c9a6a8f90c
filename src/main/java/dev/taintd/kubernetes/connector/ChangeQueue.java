package dev.taintd.kubernetes.connector;

import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The objects whose copies may differ from the cluster's. It holds each once, so it is no larger than the cluster. */
final class ChangeQueue {

    /** By kind and oldest first, each with the {@link System#nanoTime} at which it changed. */
    private final Map<WatchedKind, Map<ObjectKey, Long>> changed = new EnumMap<>(WatchedKind.class);

    /** Nothing says that these differ, so they wait for the others. */
    private final Set<ObjectKey> audited = new LinkedHashSet<>();

    synchronized void add(ObjectKey key) {
        changed.computeIfAbsent(key.kind(), first -> new LinkedHashMap<>()).putIfAbsent(key, System.nanoTime());
    }

    synchronized void audit(ObjectKey key) {
        audited.add(key);
    }

    /** Takes a share of the queue. The work gives back how many of them, from the first, it has dealt with. */
    void take(int limit, ToIntFunction<List<ObjectKey>> work) {
        Map<ObjectKey, Long> taken = poll(limit);
        int done = 0;
        try {
            done = taken.isEmpty() ? 0 : work.applyAsInt(List.copyOf(taken.keySet()));
        } finally {
            taken.entrySet().stream().skip(done).forEach(left -> putBack(left.getKey(), left.getValue()));
        }
    }

    synchronized boolean contains(ObjectKey key) {
        return changed.getOrDefault(key.kind(), Map.of()).containsKey(key);
    }

    synchronized boolean isEmpty() {
        return audited.isEmpty() && times().findAny().isEmpty();
    }

    synchronized boolean hasNoneBefore(long nanoTime) {
        return times().allMatch(since -> since - nanoTime > 0);
    }

    /** The age of the oldest change. */
    synchronized Duration behind() {
        long now = System.nanoTime();
        return Duration.ofNanos(times().mapToLong(since -> now - since).max().orElse(0));
    }

    private Stream<Long> times() {
        return changed.values().stream().flatMap(keys -> keys.values().stream());
    }

    private synchronized Map<ObjectKey, Long> poll(int limit) {
        Map<ObjectKey, Long> taken = new LinkedHashMap<>();
        for (Map<ObjectKey, Long> keys : changed.values()) {
            keys.entrySet().stream()
                    .limit(limit - taken.size())
                    .forEach(key -> taken.put(key.getKey(), key.getValue()));
            taken.keySet().forEach(keys::remove);
        }
        if (taken.isEmpty()) {
            audited.stream().limit(limit).forEach(key -> taken.put(key, System.nanoTime()));
        }
        taken.keySet().forEach(audited::remove);
        return taken;
    }

    private synchronized void putBack(ObjectKey key, long since) {
        changed.computeIfAbsent(key.kind(), first -> new LinkedHashMap<>()).put(key, since);
    }
}
