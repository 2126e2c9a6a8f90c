package dev.taintd.store;

import static java.util.Objects.requireNonNull;

import dev.taintd.store.feed.FeedTable;
import dev.taintd.store.feed.Head;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs reports and searches of the past. They may be slow, so they never take the places of other readers. */
@Component
public class Searches {

    private final Bulkhead places = new Bulkhead(2, "reports and searches are running");
    private final FeedTable feed;
    private final TransactionTemplate transactions;

    Searches(FeedTable feed, TransactionTemplate transactions) {
        this.feed = feed;
        this.transactions = transactions;
    }

    /** Its queries see one unchanging state, that of the head. The database ends any that takes too long. */
    public <T> T run(Function<Head, T> search) {
        return places.run(() -> requireNonNull(transactions.execute(status -> search.apply(feed.snapshot()))));
    }
}
