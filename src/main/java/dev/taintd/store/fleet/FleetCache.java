package dev.taintd.store.fleet;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Resource;
import dev.taintd.rules.Usage;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.FeedTable;
import dev.taintd.store.feed.FeedTail;
import dev.taintd.store.feed.Head;
import dev.taintd.store.feed.Position;
import dev.taintd.store.feed.Restores;
import dev.taintd.store.node.NodeLoader;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodTable;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** This process's copy of the fleet, and how it catches up with what other replicas have written. */
@Component
public class FleetCache {

    public record Copy(Position position, Fleet fleet) {}

    /** The copy is too far behind for a replay. Reloading it is left to {@link #catchUp}, which does it once for all. */
    public static final class FarBehindException extends RuntimeException {
        private static final long serialVersionUID = 1;

        FarBehindException() {
            super(null, null, false, false);
        }
    }

    private static final int MAX_REPLAYED_CHARACTERS = 8 << 20;

    private final FeedTable feed;
    private final FeedTail tail;
    private final Restores restores;
    private final NodeLoader nodes;
    private final PodTable pods;
    private final ResourceRepository resources;
    private final Kinds kinds;
    private final TransactionTemplate transactions;

    /** Lets one reader do the catching up for all who wait. The write lane never takes it. */
    private final ReentrantLock catchingUp = new ReentrantLock();

    private volatile Copy copy = new Copy(new Position(-1, 0), new Fleet());

    FleetCache(
            FeedTable feed,
            FeedTail tail,
            Restores restores,
            NodeLoader nodes,
            PodTable pods,
            ResourceRepository resources,
            Kinds kinds,
            TransactionTemplate transactions) {
        this.feed = feed;
        this.tail = tail;
        this.restores = restores;
        this.nodes = nodes;
        this.pods = pods;
        this.resources = resources;
        this.kinds = kinds;
        this.transactions = transactions;
    }

    /** At the start, so that a database which cannot be read stops it. */
    @EventListener(ContextRefreshedEvent.class)
    @Order(Ordered.HIGHEST_PRECEDENCE)
    void loadAtStart() {
        restores.mark();
        catchUp(feed.head());
    }

    /** Runs a transaction, and runs it again if the copy must be reloaded first. It is told whether it may reload. */
    public <T> T withReload(Function<Boolean, T> transaction) {
        try {
            return transaction.apply(false);
        } catch (Restores.UnmarkedException restored) {
            restores.mark();
        } catch (FarBehindException behind) {
            // Reloaded below, outside the lock.
        }
        catchUp(feed.head());
        return transaction.apply(true);
    }

    public Copy copy() {
        return copy;
    }

    /** Outside a transaction: a copy that is at least as new as this head. */
    public Copy catchUp(Head head) {
        if (covers(head)) {
            return copy;
        }
        catchingUp.lock();
        try {
            return covers(head)
                    ? copy
                    : requireNonNull(transactions.execute(status -> {
                        Copy known = copy;
                        return at(known, feed.snapshot(), true);
                    }));
        } finally {
            catchingUp.unlock();
        }
    }

    /**
     * Inside a transaction in which the head stands still: the copy at exactly that head.
     *
     * @param known the copy as it was before the head was read. If it is newer than the head, the database was restored
     */
    public Copy at(Copy known, Head head, boolean mayReload) {
        Copy newest = copy;
        if (newest.position().equals(head.position())) {
            return newest;
        }
        if (known.position().equals(head.position())) {
            return known;
        }
        long behind = head.position().number() - known.position().number();
        boolean sameHistory = behind > 0 && feed.contains(known.position(), head);
        if (sameHistory && behind <= FeedTail.MAX_EVENTS) {
            List<Event> events = feed.after(
                            known.position().number(),
                            head,
                            EventFilter.ALL,
                            FeedTail.MAX_EVENTS,
                            MAX_REPLAYED_CHARACTERS)
                    .events();
            if (events.size() == behind) {
                return publish(new Copy(head.position(), replay(known.fleet(), events, head.now())), events);
            }
        }
        if (!mayReload) {
            throw new FarBehindException();
        }
        Copy loaded = new Copy(head.position(), load());
        return sameHistory ? publish(loaded, List.of()) : replace(known, loaded);
    }

    /** Copies may be offered out of order; an older one is not taken. */
    public synchronized Copy publish(Copy newer, List<Event> recent) {
        long seen = copy.position().number();
        if (newer.position().number() > seen) {
            copy = newer;
            tail.advance(
                    newer.position(),
                    recent.stream()
                            .filter(event -> event.position().number() > seen)
                            .toList());
        } else if (newer.position().equals(copy.position())) {
            // A turn without events may still have tightened the fleet's bounds.
            copy = newer;
        }
        return newer;
    }

    /** After a restore or a lossy failover the old copy is wrong, however far ahead it was. */
    private synchronized Copy replace(Copy outdated, Copy loaded) {
        if (copy.position().equals(outdated.position())) {
            copy = loaded;
            tail.advance(loaded.position(), List.of());
            return loaded;
        }
        return publish(loaded, List.of());
    }

    /** A copy that is ahead of a head was published after that head was read, unless the history has changed. */
    private boolean covers(Head head) {
        Position position = copy.position();
        return position.equals(head.position())
                || (position.number() > head.position().number()
                        && tail.read(head.position(), EventFilter.ALL, 0, 0) != null
                        && feed.head().position().number() >= position.number());
    }

    private Fleet load() {
        Fleet fleet = new Fleet();
        pods.usage(List.of()).forEach(fleet::setUsage);
        nodes.forEach(node -> fleet.setNode(node.name(), node));
        fleet.setWaiting(pods.waiting());
        try (Stream<ResourceEntity> rows = resources.streamAll()) {
            rows.forEach(row -> {
                Kind<?> kind = kinds.all().stream()
                        .filter(row::isOf)
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException("The database holds " + row.id()
                                + ", of a kind that this taintd does not know; run the release that stored it"));
                Resource<?> resource = row.read(kind);
                fleet.set(kind, resource.ref(), resource);
            });
        }
        return fleet;
    }

    private Fleet replay(Fleet base, List<Event> events, Instant now) {
        Fleet fleet = base.fork();
        Set<String> occupied = new HashSet<>();
        for (Event event : events) {
            if (event.isAboutNode()) {
                fleet.setNode(event.subject(), event.isDeletion() ? null : event.readNode());
            } else if (!event.isAboutPod()) {
                kinds.all().stream()
                        .filter(kind -> kind.eventTypes().contains(event.type()))
                        .forEach(kind -> {
                            Resource<?> resource = kind.readFrom(event);
                            fleet.set(kind, resource.ref(), event.isDeletion() ? null : resource);
                        });
            } else if (event.node() != null && (PodEvent.BOUND.is(event) || PodEvent.isDeparture(event))) {
                occupied.add(event.node());
            }
        }
        Map<String, Usage> usage = occupied.isEmpty() ? Map.of() : pods.usage(occupied);
        occupied.forEach(node -> fleet.setUsage(node, usage.getOrDefault(node, Usage.NONE)));
        if (events.stream().anyMatch(Event::isAboutPod)) {
            fleet.setWaiting(pods.waiting());
        }
        fleet.refreshExpiry(now);
        return fleet;
    }
}
