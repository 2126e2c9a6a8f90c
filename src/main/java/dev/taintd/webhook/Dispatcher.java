package dev.taintd.webhook;

import dev.taintd.job.EventDrivenJob;
import dev.taintd.store.Feed;
import dev.taintd.store.Store;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.Gaps;
import dev.taintd.store.fleet.Kinds;
import dev.taintd.store.jdbc.Outages;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Gives each subscription that has something due a thread of its own, so that a slow receiver delays only itself. */
@Component
class Dispatcher implements EventDrivenJob {

    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    /** How soon a retry that falls due, or a lease that lapses, is noticed. New events wake the loop at once. */
    private static final Duration TICK = Duration.ofMillis(250);

    private static final Duration WHILE_CAUGHT_UP = Duration.ofSeconds(2);

    /** Each may need a thread. */
    static final int MAX_WEBHOOKS = 256;

    private final Store store;
    private final Feed feed;
    private final Kinds kinds;
    private final DeliveryRepository deliveries;
    private final DeliveryWorker worker;
    private final LagGauges gauges;

    private final ExecutorService threads = threads();
    private final Set<String> underWay = ConcurrentHashMap.newKeySet();

    /** What the subscriptions that are not failing want, as of the last pass. */
    private volatile List<EventFilter> wanted = List.of();

    Dispatcher(
            Store store,
            Feed feed,
            DeliveryRepository deliveries,
            DeliveryWorker worker,
            LagGauges gauges,
            Kinds kinds) {
        this.kinds = kinds;
        this.store = store;
        this.feed = feed;
        this.deliveries = deliveries;
        this.worker = worker;
        this.gauges = gauges;
    }

    @Override
    public Duration pass() {
        if (store.cachedFleet().all(Webhook.KIND).isEmpty()) {
            wanted = List.of();
            gauges.show(Map.of());
            return IDLE;
        }
        Store.View view = store.view();
        long head = view.position().number();
        List<Webhook> webhooks = view.fleet().all(Webhook.KIND);
        Map<String, Delivery> stored = deliveries.byWebhookUid();
        Map<Webhook, DeliveryStatus> statuses = new HashMap<>();
        Gaps gaps = feed.gaps();
        List<String> idle = new ArrayList<>();
        for (Webhook webhook : webhooks) {
            Delivery delivery = stored.get(webhook.meta().uid());
            if (delivery != null) {
                statuses.put(webhook, delivery.status(head, gaps, view.now()));
                if (!delivery.isDue(head, view.now())) {
                    continue;
                }
                if (!delivery.isWaiting() && feed.isQuiet(delivery.doneThrough(), webhook.filter(kinds))) {
                    idle.add(delivery.webhookUid());
                } else {
                    dispatch(webhook, delivery);
                }
            }
        }
        if (!idle.isEmpty()) {
            deliveries.skipTo(head, idle);
        }
        wanted = statuses.entrySet().stream()
                .filter(status -> status.getValue().failures() == 0)
                .map(status -> status.getKey().filter(kinds))
                .toList();
        gauges.show(statuses);
        return statuses.values().stream().anyMatch(status -> status.lag() > 0 && !status.disabled())
                ? TICK
                : WHILE_CAUGHT_UP;
    }

    /** A request that is cut off here is sent again, by whichever replica finds its lease lapsed. */
    @EventListener(ContextClosedEvent.class)
    synchronized void stop() {
        threads.shutdownNow();
    }

    @Override
    public boolean isWokenBy(Event event) {
        return Webhook.KIND.owns(event) || wanted.stream().anyMatch(filter -> filter.test(event));
    }

    private static ExecutorService threads() {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                MAX_WEBHOOKS,
                MAX_WEBHOOKS,
                1,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                new CustomizableThreadFactory("webhook-"));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    private synchronized void dispatch(Webhook webhook, Delivery delivery) {
        if (!threads.isShutdown() && underWay.add(delivery.webhookUid())) {
            threads.execute(() -> drain(webhook, delivery));
        }
    }

    private void drain(Webhook webhook, Delivery delivery) {
        try {
            worker.drain(webhook.ref(), delivery);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } catch (OptimisticLockingFailureException overtaken) {
            LOG.debug("Webhook {} was changed or taken by another replica", webhook.name());
        } catch (RuntimeException failure) {
            if (!Outages.caused(failure) && !threads.isShutdown()) {
                LOG.error("Delivering to webhook {} failed, and will be tried again", webhook.name(), failure);
            }
        } finally {
            underWay.remove(delivery.webhookUid());
        }
    }
}
