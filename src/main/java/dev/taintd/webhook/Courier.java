package dev.taintd.webhook;

import dev.taintd.model.Ref;
import dev.taintd.problem.Problem;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Feed;
import dev.taintd.store.Position;
import dev.taintd.store.Store;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Delivers one subscription's events, a request at a time. The cursor is saved only after the receiver's 2xx, and the
 * next request is sent only after that: hence at least once, and in order. No connection is held while a receiver thinks.
 */
@Component
class Courier {

    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);

    private final Store store;
    private final Feed feed;
    private final Deliveries deliveries;
    private final Sender sender;

    Courier(Store store, Feed feed, Deliveries deliveries, Sender sender) {
        this.store = store;
        this.feed = feed;
        this.deliveries = deliveries;
        this.sender = sender;
    }

    /**
     * Goes on until the subscription has caught up, fails or is deleted.
     *
     * @throws org.springframework.dao.OptimisticLockingFailureException when another replica has taken it over
     */
    void drain(Ref name, Delivery due) throws InterruptedException {
        Delivery delivery = due;
        while (!Thread.currentThread().isInterrupted()) {
            Store.View view = store.view();
            Webhook webhook = view.fleet().find(Webhook.KIND, name).orElse(null);
            if (webhook == null
                    || !webhook.meta().uid().equals(delivery.webhookUid())
                    || !delivery.isDue(view.position().number(), view.now())) {
                return;
            }
            Feed.Page page = waiting(webhook, delivery).orElse(null);
            if (page == null) {
                LOG.warn("Webhook {} was overtaken by pruning, and resumes at the oldest event", name);
                delivery = deliveries.save(delivery.overtaken(feed.oldest().number()));
            } else if (page.events().isEmpty()) {
                deliveries.save(delivery.caughtUp(page.cursor().number()));
                return;
            } else {
                Message message = Message.of(page.events(), delivery.triedThrough(), webhook.batchSize() > 1);
                delivery = attempt(webhook, delivery, message, view.now());
            }
        }
    }

    /** Empty if the cursor has been pruned. */
    private Optional<Feed.Page> waiting(Webhook webhook, Delivery delivery) {
        Optional<Position> cursor = feed.position(delivery.doneThrough());
        try {
            return cursor.map(after -> feed.follow(after, webhook.filter(), webhook.batchSize()));
        } catch (Problem refused) {
            if (refused.type() != ProblemType.EXPIRED_CURSOR) {
                throw refused;
            }
            return Optional.empty();
        }
    }

    private Delivery attempt(Webhook webhook, Delivery due, Message message, Instant now) throws InterruptedException {
        Delivery leased = deliveries.save(due.attempting(message, now));
        CompletableFuture<Outcome> request = sender.send(webhook.url(), leased.secret(), message, now);
        try {
            Optional<Outcome> outcome = await(request);
            while (outcome.isEmpty()) {
                leased = deliveries.save(leased.leased(store.view().now()));
                outcome = await(request);
            }
            if (!(outcome.get() instanceof Outcome.Delivered)) {
                LOG.warn("Webhook {} did not take event {}: {}", webhook.name(), message.id(), outcome.get());
            }
            return deliveries.save(leased.ended(outcome.get(), store.view().now()));
        } finally {
            request.cancel(true);
        }
    }

    /** Empty when it is time to renew the lease. */
    private static Optional<Outcome> await(CompletableFuture<Outcome> request) throws InterruptedException {
        try {
            return Optional.of(request.get(Delivery.LEASE.toMillis() / 3, TimeUnit.MILLISECONDS));
        } catch (TimeoutException stillWaiting) {
            return Optional.empty();
        } catch (ExecutionException e) {
            throw new IllegalStateException("An attempt's failure is an outcome", e);
        }
    }
}
