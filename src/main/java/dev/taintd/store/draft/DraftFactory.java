package dev.taintd.store.draft;

import dev.taintd.access.Caller;
import dev.taintd.store.feed.FeedTable;
import dev.taintd.store.feed.Head;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.FleetCache;
import dev.taintd.store.pod.PodTable;
import dev.taintd.store.pod.StoredPod;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Opens drafts, inside a transaction that the caller has begun. */
@Component
public class DraftFactory {

    /** Closing it gives back the memory that its pods took. */
    public record Opened(Draft draft, Head head, PodMemory podMemory) implements AutoCloseable {

        @Override
        public void close() {
            podMemory.close();
        }
    }

    private final FeedTable feed;
    private final PodTable pods;
    private final FleetCache fleetCache;
    private final MemoryBudget memory;
    private final TurnLimits limits;
    private final Supplier<List<BeforeCommands>> hooks;

    DraftFactory(
            FeedTable feed,
            PodTable pods,
            FleetCache fleetCache,
            MemoryBudget memory,
            TurnLimits limits,
            ObjectProvider<BeforeCommands> hooks) {
        this.feed = feed;
        this.pods = pods;
        this.fleetCache = fleetCache;
        this.memory = memory;
        this.limits = limits;
        // Looked up late: they belong to features, which are built on the store.
        this.hooks = SingletonSupplier.of(() -> hooks.orderedStream().toList());
    }

    public Opened locked(boolean mayReload) {
        FleetCache.Copy known = fleetCache.copy();
        Head head = feed.lock();
        return open(fleetCache.at(known, head, mayReload).fleet(), head);
    }

    public Opened snapshot(boolean mayReload) {
        FleetCache.Copy known = fleetCache.copy();
        Head head = feed.snapshot();
        return open(fleetCache.at(known, head, mayReload).fleet(), head);
    }

    public void runBeforeCommands(Draft draft) {
        hooks.get().forEach(hook -> hook.run(draft));
        draft.fleet().refreshExpiry(draft.now());
    }

    /** taintd's own work has an allowance apart, so that callers who use up the budget cannot stop evictions. */
    private Opened open(Fleet fleet, Head head) {
        PodMemory ofCallers = new PodMemory(memory.lease());
        PodMemory ofTaintd = new PodMemory(new MemoryBudget(Runtime.getRuntime().maxMemory() / 4).lease());
        BiConsumer<Caller, StoredPod> onLoad = (caller, row) -> (caller.isSystem() ? ofTaintd : ofCallers).add(row);
        return new Opened(new Draft(head, limits, fleet, pods, onLoad, feed::keepAlive), head, ofCallers);
    }
}
