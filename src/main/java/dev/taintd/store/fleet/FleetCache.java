package dev.taintd.store.fleet;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Node;
import dev.taintd.model.Resource;
import dev.taintd.rules.Usage;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.EventTable;
import dev.taintd.store.feed.FeedPage;
import dev.taintd.store.feed.FeedTable;
import dev.taintd.store.feed.FeedTail;
import dev.taintd.store.feed.Head;
import dev.taintd.store.feed.Position;
import dev.taintd.store.feed.Restores;
import dev.taintd.store.node.NodeLoader;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

    /** What a turn of this replica leaves, if it commits. */
    public record TurnResult(Copy copy, List<Event> recent) {}

    /** The copy is too far behind for a replay. Reloading it is left to {@link #catchUp}, which does it once for all. */
    public static final class FarBehindException extends RuntimeException {
        private static final long serialVersionUID = 1;

        FarBehindException() {
            super(null, null, false, false);
        }
    }

    private static final int MAX_REPLAYED_CHARACTERS = 8 << 20;

    /** How many events a transaction replays itself. For more, it starts again after a catch-up outside the lock. */
    private static final int MAX_REPLAYED_IN_TRANSACTION = 300;

    /** With more changes of nodes and the catalog than this, a reload is quicker. */
    private static final int MAX_REPLAYED = 20_000;

    /** How many events are searched for those. A restore moves the head by far more. */
    private static final int MAX_SEARCHED = 1_000_000;

    /** With room for a replica whose code is not compiled yet. */
    private static final Duration REPLAY_PER_CHANGE = Duration.ofNanos(300_000);

    private static final Duration LATELY = Duration.ofSeconds(10);

    private static final EventFilter USAGE_CHANGES = EventFilter.ofTypes(PodEvent.TYPES_THAT_CHANGE_USAGE);

    private final FeedTable feed;
    private final EventTable eventTable;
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
    private volatile @Nullable TurnResult committing;
    private volatile long lastReplayNanos = System.nanoTime() - LATELY.toNanos();

    FleetCache(
            FeedTable feed,
            EventTable eventTable,
            FeedTail tail,
            Restores restores,
            NodeLoader nodes,
            PodTable pods,
            ResourceRepository resources,
            Kinds kinds,
            TransactionTemplate transactions) {
        this.feed = feed;
        this.eventTable = eventTable;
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
        restores.warnIfBlind();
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

    /** Whether this replica has had to replay another's writes in the last seconds. */
    public boolean othersWroteLately() {
        return System.nanoTime() - lastReplayNanos < LATELY.toNanos();
    }

    /** How long the other replicas' writes will wait for their replay of so many changes; zero if none is likely to. */
    public Duration othersCatchUpTime(int changes) {
        return changes > MAX_REPLAYED_IN_TRANSACTION && othersWroteLately()
                ? REPLAY_PER_CHANGE.multipliedBy(changes)
                : Duration.ZERO;
    }

    /**
     * A reader can see a commit before the lane has published it. The reader then publishes the turn's result itself,
     * which spares a replay.
     *
     * @param turn null once the turn is over
     */
    public void setCommitting(@Nullable TurnResult turn) {
        committing = turn;
    }

    /** Outside a transaction: a copy that is at least as new as this head. */
    public Copy catchUp(Head head) {
        publishIfCommitted(head);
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
        publishIfCommitted(head);
        Copy newest = copy;
        if (newest.position().equals(head.position())) {
            return newest;
        }
        if (known.position().equals(head.position())) {
            return known;
        }
        long behind = head.position().number() - known.position().number();
        boolean sameHistory = behind > 0
                && known.position().number() >= head.pruned().number()
                && eventTable.contains(known.position(), head);
        Copy replayed = sameHistory && behind <= MAX_SEARCHED ? replay(known, head, mayReload) : null;
        if (replayed != null) {
            return replayed;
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

    private void publishIfCommitted(Head head) {
        TurnResult turn = committing;
        if (turn != null && turn.copy().position().equals(head.position())) {
            publish(turn.copy(), turn.recent());
        }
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

    /** Null if that is too much work, for a transaction that may not reload or at all. */
    private @Nullable Copy replay(Copy known, Head head, boolean mayReload) {
        lastReplayNanos = System.nanoTime();
        long from = known.position().number();
        long behind = head.position().number() - from;
        Fleet fleet = known.fleet().fork();
        if (behind <= MAX_REPLAYED_IN_TRANSACTION
                || (catchingUp.isHeldByCurrentThread() && behind <= FeedTail.MAX_EVENTS)) {
            // All of them are read, so that this replica's streams and jobs get them from memory.
            List<Event> events = eventTable
                    .after(from, head, EventFilter.ALL, FeedTail.MAX_EVENTS, MAX_REPLAYED_CHARACTERS)
                    .events();
            if (events.size() == behind) {
                events.forEach(event -> read(event).accept(fleet));
                if (events.stream().anyMatch(Event::isAboutPod)) {
                    recount(
                            fleet,
                            events.stream()
                                    .filter(USAGE_CHANGES)
                                    .map(Event::node)
                                    .filter(Objects::nonNull)
                                    .collect(Collectors.toSet()));
                }
                fleet.refreshExpiry(head.now());
                return publish(new Copy(head.position(), fleet), events);
            }
        }
        EventFilter fleetChanges = EventFilter.ofTypes(Stream.concat(
                        Event.NODE_TYPES.stream(), kinds.all().stream().flatMap(kind -> kind.eventTypes().stream()))
                .collect(Collectors.toSet()));
        if (eventTable.count(from, head.position().number(), fleetChanges)
                > (mayReload ? MAX_REPLAYED : MAX_REPLAYED_IN_TRANSACTION)) {
            return null;
        }
        for (long read = from; read < head.position().number(); ) {
            FeedPage page = eventTable.after(read, head, fleetChanges, FeedTail.MAX_EVENTS, MAX_REPLAYED_CHARACTERS);
            // This replica's writes wait meanwhile, so every core helps to parse.
            page.events().parallelStream().map(this::read).toList().forEach(change -> change.accept(fleet));
            read = page.cursor().number();
        }
        recount(fleet, eventTable.nodesOf(from, head, USAGE_CHANGES));
        fleet.refreshExpiry(head.now());
        return publish(new Copy(head.position(), fleet), List.of());
    }

    /** What the event does to a fleet. Pods are {@linkplain #recount counted again} instead. */
    private Consumer<Fleet> read(Event event) {
        if (event.isAboutNode()) {
            Node node = event.isDeletion() ? null : event.readNode();
            return fleet -> fleet.setNode(event.subject(), node);
        }
        if (!event.isAboutPod()) {
            for (Kind<?> kind : kinds.all()) {
                if (kind.eventTypes().contains(event.type())) {
                    Resource<?> resource = kind.readFrom(event);
                    return fleet -> fleet.set(kind, resource.ref(), event.isDeletion() ? null : resource);
                }
            }
        }
        return fleet -> {};
    }

    /** Reads again what the fleet knows of pods: those that wait, and what the others take up on these nodes. */
    private void recount(Fleet fleet, Set<String> occupied) {
        Map<String, Usage> usage = occupied.isEmpty() ? Map.of() : pods.usage(occupied);
        occupied.forEach(node -> fleet.setUsage(node, usage.getOrDefault(node, Usage.NONE)));
        fleet.setWaiting(pods.waiting());
    }
}
