package dev.taintd.store;

import java.util.List;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Opens drafts, inside a transaction that the caller has begun. */
@Component
class Drafts {

    record Opened(Draft draft, Head head) {}

    private final FeedTable feed;
    private final PodTable pods;
    private final Replica replica;
    private final Supplier<List<Prelude>> preludes;

    Drafts(FeedTable feed, PodTable pods, Replica replica, ObjectProvider<Prelude> preludes) {
        this.feed = feed;
        this.pods = pods;
        this.replica = replica;
        // Looked up late: they belong to features, which are built on the store.
        this.preludes = SingletonSupplier.of(() -> preludes.orderedStream().toList());
    }

    Opened locked() {
        Replica.Copy known = replica.copy();
        return open(known, feed.lock());
    }

    Draft snapshot() {
        Replica.Copy known = replica.copy();
        return open(known, feed.snapshot()).draft();
    }

    void runPreludes(Draft draft) {
        preludes.get().forEach(prelude -> prelude.run(draft));
        draft.fleet().refreshExpiry(draft.now());
    }

    private Opened open(Replica.Copy known, Head head) {
        return new Opened(
                new Draft(head.position(), head.now(), replica.at(known, head).fleet(), pods, feed::keepAlive), head);
    }
}
