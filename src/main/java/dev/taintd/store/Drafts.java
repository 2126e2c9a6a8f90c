package dev.taintd.store;

import java.util.List;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Opens drafts, inside a transaction that the caller has begun. */
@Component
class Drafts {

    /** Closing it gives back the memory that its pods took. */
    record Opened(Draft draft, Head head, Footprint footprint) implements AutoCloseable {

        @Override
        public void close() {
            footprint.close();
        }
    }

    private final FeedTable feed;
    private final PodTable pods;
    private final Replica replica;
    private final MemoryBudget memory;
    private final Supplier<List<Prelude>> preludes;

    Drafts(FeedTable feed, PodTable pods, Replica replica, MemoryBudget memory, ObjectProvider<Prelude> preludes) {
        this.feed = feed;
        this.pods = pods;
        this.replica = replica;
        this.memory = memory;
        // Looked up late: they belong to features, which are built on the store.
        this.preludes = SingletonSupplier.of(() -> preludes.orderedStream().toList());
    }

    Opened locked() {
        Replica.Copy known = replica.copy();
        return open(known, feed.lock());
    }

    Opened snapshot() {
        Replica.Copy known = replica.copy();
        return open(known, feed.snapshot());
    }

    void runPreludes(Draft draft) {
        preludes.get().forEach(prelude -> prelude.run(draft));
        draft.fleet().refreshExpiry(draft.now());
    }

    private Opened open(Replica.Copy known, Head head) {
        Fleet fleet = replica.at(known, head).fleet();
        Footprint footprint = new Footprint(memory.lease());
        return new Opened(
                new Draft(head.position(), head.now(), fleet, pods, footprint::add, feed::keepAlive), head, footprint);
    }
}
