package dev.taintd.store.node;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.DeviceId;
import dev.taintd.model.Disruption;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one turn did to the holds, worked out from its changes in their order. */
public final class HoldChanges {

    record Id(String node, @Nullable DeviceId device, String key, Effect effect, String holder) {}

    record Row(
            Hold hold,
            Instant taintAddedAt,
            @Nullable Instant taintStartsAt,
            @Nullable Instant taintFailingSince,
            int place) {}

    /** All that happened to one hold: it may be saved, then evict, and then end. */
    final class Entry {
        private final Id id;
        private @Nullable Row row;
        private int evictions;
        private int evictionsAsOldest;
        private boolean over;
        private @Nullable Instant endedAt;
        private @Nullable String endedBy;

        private Entry(Id id) {
            this.id = id;
        }

        Id id() {
            return id;
        }

        boolean isSaved() {
            return row != null;
        }

        Row row() {
            return requireNonNull(row);
        }

        Instant since() {
            return Times.later(now, row().hold().terms().startsAt());
        }

        int evictions() {
            return evictions;
        }

        int evictionsAsOldest() {
            return evictionsAsOldest;
        }

        @Nullable
        Instant endedAt() {
            return endedAt;
        }

        @Nullable
        String endedBy() {
            return endedBy;
        }

        /** A window that was cancelled before it began was never in force. */
        boolean isForgotten() {
            return over && endedAt == null;
        }
    }

    private final Instant now;

    /** A hold that ends and is taken again is two rows, and the second is in a later round. */
    private final List<Map<Id, Entry>> rounds = new ArrayList<>();

    /** Where each evicted pod ran, for the members of its group who follow it. */
    private final Map<Ref, String> evictedFrom = new HashMap<>();

    public HoldChanges(Instant now) {
        this.now = now;
    }

    /** Null is a node that does not exist. */
    public void nodeChanged(@Nullable Node before, @Nullable Node after, String actor) {
        Map<Id, Row> had = rowsOf(before);
        Map<Id, Row> has = rowsOf(after);
        had.forEach((id, old) -> {
            Row row = has.get(id);
            if (row == null || (old.hold().startedBy(now) && !row.hold().startedBy(now))) {
                end(entry(id), old.hold(), actor);
            }
        });
        has.forEach((id, row) -> {
            if (!row.equals(had.get(id))) {
                entry(id).row = row;
            }
        });
    }

    public void podEvicted(Pod pod) {
        Disruption cause = requireNonNull(pod.status().disruption());
        Taint taint = cause.taint();
        String node = cause.by() == null ? pod.status().nodeName() : evictedFrom.get(cause.by());
        if (taint == null || node == null) {
            return;
        }
        evictedFrom.put(pod.ref(), node);
        for (int index = 0; index < cause.holds().size(); index++) {
            Entry entry = entry(new Id(
                    node,
                    cause.device(),
                    taint.key(),
                    taint.effect(),
                    cause.holds().get(index).holder()));
            entry.evictions++;
            entry.evictionsAsOldest += index == 0 ? 1 : 0;
        }
    }

    List<Collection<Entry>> rounds() {
        return rounds.stream().map(Map::values).toList();
    }

    /** One that lapsed ended at its expiry, even if taintd was down then. */
    private void end(Entry entry, Hold hold, String actor) {
        entry.over = true;
        if (hold.startedBy(now)) {
            entry.endedAt = Times.earlier(now, hold.expiresAt());
            entry.endedBy = hold.lapsedBy(now) ? Hold.SYSTEM : actor;
        }
    }

    private Entry entry(Id id) {
        for (int round = 0; ; round++) {
            if (round == rounds.size()) {
                rounds.add(new LinkedHashMap<>());
            }
            Entry entry = rounds.get(round).computeIfAbsent(id, Entry::new);
            if (!entry.over) {
                return entry;
            }
        }
    }

    private static Map<Id, Row> rowsOf(@Nullable Node node) {
        Map<Id, Row> rows = new LinkedHashMap<>();
        if (node != null) {
            addRows(rows, node.name(), null, node.taints());
            node.devices().forEach(device -> addRows(rows, node.name(), device.id(), device.taints()));
        }
        return rows;
    }

    private static void addRows(Map<Id, Row> rows, String node, @Nullable DeviceId device, List<HeldTaint> taints) {
        int place = 0;
        for (HeldTaint held : taints) {
            for (Hold hold : held.holds()) {
                rows.put(
                        new Id(node, device, held.taint().key(), held.taint().effect(), hold.holder()),
                        new Row(hold, held.timeAdded(), held.startsAt(), held.failingSince(), place++));
            }
        }
    }
}
