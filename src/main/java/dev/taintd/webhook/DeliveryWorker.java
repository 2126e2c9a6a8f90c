package dev.taintd.webhook;

import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Feed;
import dev.taintd.store.Store;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.FeedPage;
import dev.taintd.store.feed.Position;
import dev.taintd.store.fleet.Kinds;
import java.time.Instant;
import java.util.List;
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
class DeliveryWorker {

    private static final Logger LOG = LoggerFactory.getLogger(DeliveryWorker.class);
    private static final int PAGE = 200;

    private final Store store;
    private final Feed feed;
    private final Kinds kinds;
    private final DeliveryRepository deliveries;
    private final Sender sender;

    DeliveryWorker(Store store, Feed feed, DeliveryRepository deliveries, Sender sender, Kinds kinds) {
        this.kinds = kinds;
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
            FeedPage page = waiting(webhook, delivery).orElse(null);
            if (page == null) {
                LOG.warn("Webhook {} was overtaken by pruning, and resumes at the oldest event", name);
                delivery = deliveries.save(delivery.overtaken(feed.oldest().number(), feed.gaps()));
            } else if (page.events().isEmpty()) {
                deliveries.save(delivery.caughtUp(page.cursor().number()));
                return;
            } else {
                delivery = deliver(webhook, delivery, page.events(), view.now());
            }
        }
    }

    /** Empty if the cursor has been pruned. */
    private Optional<FeedPage> waiting(Webhook webhook, Delivery delivery) {
        Optional<Position> cursor = feed.position(delivery.doneThrough());
        try {
            return cursor.map(after -> feed.follow(
                    after, webhook.filter(kinds), Math.max(webhook.batchSize(), PAGE), Message.MAX_CHARACTERS));
        } catch (ProblemException refused) {
            if (refused.type() != ProblemType.EXPIRED_CURSOR) {
                throw refused;
            }
            return Optional.empty();
        }
    }

    /** One commit a request: the save that takes the lease for it also stores the success of the one before. */
    private Delivery deliver(Webhook webhook, Delivery due, List<Event> events, Instant began)
            throws InterruptedException {
        Delivery delivery = due;
        List<Event> waiting = events;
        Instant now = began;
        while (true) {
            Message message = Message.of(waiting, webhook.batchSize(), delivery.triedThrough());
            delivery = deliveries.save(delivery.attempting(message, now));
            CompletableFuture<DeliveryResult> request = sender.send(webhook.url(), delivery.secret(), message, now);
            try {
                while (!endsBeforeRenewal(request)) {
                    delivery = deliveries.save(delivery.leased(store.view().now()));
                }
            } finally {
                request.cancel(true);
            }
            Store.View view = store.view();
            now = view.now();
            DeliveryResult outcome = request.join();
            delivery.ended(outcome, now);
            if (!(outcome instanceof DeliveryResult.Delivered)) {
                LOG.warn("Webhook {} did not take {}: {}", webhook.name(), message.id(), outcome);
                return deliveries.save(delivery);
            }
            waiting = waiting.subList(message.events().size(), waiting.size());
            boolean unchanged = view.fleet().find(Webhook.KIND, webhook.ref()).equals(Optional.of(webhook));
            if (waiting.size() < webhook.batchSize()
                    || !unchanged
                    || Thread.currentThread().isInterrupted()) {
                return deliveries.save(delivery);
            }
        }
    }

    private static boolean endsBeforeRenewal(CompletableFuture<DeliveryResult> request) throws InterruptedException {
        try {
            request.get(Delivery.LEASE.toMillis() / 3, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException stillWaiting) {
            return false;
        } catch (ExecutionException e) {
            throw new IllegalStateException("An attempt's failure is an outcome", e);
        }
    }
}
