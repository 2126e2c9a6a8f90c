package dev.taintd.store.fleet;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Meta;
import dev.taintd.model.Ref;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Things in name order, in one array: quick to scan, and cheap enough to copy for each batch of writes.
 * A fork and its original share the array until either changes.
 */
final class SortedByName<V> {

    private final Function<V, Meta> meta;
    private List<V> items;
    private boolean shared;

    /** Something worked out from the items. Forks share it until they change. */
    private AtomicReference<@Nullable Object> derived;

    SortedByName(Function<V, Meta> meta) {
        this(meta, List.of(), new AtomicReference<>());
    }

    private SortedByName(Function<V, Meta> meta, List<V> items, AtomicReference<@Nullable Object> derived) {
        this.derived = derived;
        this.meta = meta;
        this.items = items;
        this.shared = true;
    }

    SortedByName<V> fork() {
        shared = true;
        return new SortedByName<>(meta, items, derived);
    }

    Object derived(Supplier<Object> derivation) {
        return requireNonNull(derived.updateAndGet(known -> known == null ? derivation.get() : known));
    }

    List<V> all() {
        return Collections.unmodifiableList(items);
    }

    @Nullable
    V get(Ref ref) {
        int index = indexOf(ref);
        return index < 0 ? null : items.get(index);
    }

    /** @param item null to remove it */
    void set(Ref ref, @Nullable V item) {
        derived = new AtomicReference<>();
        if (shared) {
            items = new ArrayList<>(items);
            shared = false;
        }
        int index = indexOf(ref);
        if (item == null) {
            if (index >= 0) {
                items.remove(index);
            }
        } else if (index >= 0) {
            items.set(index, item);
        } else {
            items.add(-index - 1, item);
        }
    }

    /** As {@link Collections#binarySearch} answers. */
    private int indexOf(Ref ref) {
        int low = 0;
        int high = items.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            Meta candidate = meta.apply(items.get(middle));
            int order = Objects.equals(candidate.namespace(), ref.namespace())
                    ? candidate.name().compareTo(ref.name())
                    : candidate.ref().compareTo(ref);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -low - 1;
    }
}
