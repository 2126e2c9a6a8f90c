package dev.taintd.store.draft;

import dev.taintd.store.feed.FeedTable;
import dev.taintd.store.feed.Head;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.FleetCache;
import dev.taintd.store.pod.PodTable;
import java.util.List;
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
    private final Supplier<List<BeforeCommands>> hooks;

    DraftFactory(
            FeedTable feed,
            PodTable pods,
            FleetCache fleetCache,
            MemoryBudget memory,
            ObjectProvider<BeforeCommands> hooks) {
        this.feed = feed;
        this.pods = pods;
        this.fleetCache = fleetCache;
        this.memory = memory;
        // Looked up late: they belong to features, which are built on the store.
        this.hooks = SingletonSupplier.of(() -> hooks.orderedStream().toList());
    }

    public Opened locked() {
        FleetCache.Copy known = fleetCache.copy();
        return open(known, feed.lock());
    }

    public Opened snapshot() {
        FleetCache.Copy known = fleetCache.copy();
        return open(known, feed.snapshot());
    }

    public void runBeforeCommands(Draft draft) {
        hooks.get().forEach(hook -> hook.run(draft));
        draft.fleet().refreshExpiry(draft.now());
        // No caller waits for what time did.
        draft.takeBeforeAnswer();
    }

    private Opened open(FleetCache.Copy known, Head head) {
        Fleet fleet = fleetCache.at(known, head).fleet();
        PodMemory podMemory = new PodMemory(memory.lease());
        return new Opened(
                new Draft(head.position(), head.now(), fleet, pods, podMemory::add, feed::keepAlive), head, podMemory);
    }
}
