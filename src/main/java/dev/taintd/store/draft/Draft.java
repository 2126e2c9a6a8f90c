package dev.taintd.store.draft;

import dev.taintd.access.Caller;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Repair;
import dev.taintd.model.Resource;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.Head;
import dev.taintd.store.feed.Position;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.Kind;
import dev.taintd.store.pod.DraftPods;
import dev.taintd.store.pod.PodClass;
import dev.taintd.store.pod.PodEvent;
import dev.taintd.store.pod.PodSource;
import dev.taintd.store.pod.StoredPod;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * The state that one transaction sees and the changes that it has made, all in memory. Every change gets the next
 * position in the feed, which is its version and its event. The write lane commits a draft; a dry run and a read
 * throw theirs away, so a preview runs the very code of the real thing.
 */
public final class Draft {

    /** How long work may go on without the database hearing from a transaction, which it would take for frozen. */
    private static final long KEEP_ALIVE_NANOS = 500_000_000;

    private static final long MAX_LOADED_CHARACTERS = 16 << 20;

    /** A draft as it was at one moment, to compare it with or to roll it back to. */
    public record Savepoint(long position, Fleet fleet, int undoSteps) {}

    private record DrainStep(
            String drain, String node, @Nullable String reason, Repair.@Nullable Cause cause) {}

    record CatalogKey(Kind<?> kind, Ref ref) {}

    private final Head head;
    private final TurnLimits limits;
    private final Fleet fleet;
    private final DraftPods pods;
    private final Runnable keepAlive;

    private final List<Change> changes = new ArrayList<>();

    private final Set<CatalogKey> touchedResources = new LinkedHashSet<>();
    private final List<Runnable> sideWrites = new ArrayList<>();
    private final List<PodClass.Update> classUpdates = new ArrayList<>();
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private Caller caller = Caller.SYSTEM;
    private int deferrals;
    private boolean ended;
    private long expectedChanges;
    private final long openedAt = System.nanoTime();
    private long lastKeptAlive = openedAt;

    Draft(
            Head head,
            TurnLimits limits,
            Fleet fleet,
            PodSource source,
            BiConsumer<Caller, StoredPod> onLoad,
            Runnable keepAlive) {
        this.head = head;
        this.limits = limits;
        this.fleet = fleet.fork();
        this.pods = new DraftPods(source, row -> onLoad.accept(caller, row));
        this.keepAlive = keepAlive;
    }

    /** An empty world with no database behind it, for judging a fleet that is not the stored one. */
    public static Draft scratch(Instant now) {
        Position none = new Position(0, 0);
        return new Draft(
                new Head(none, none, 0, now, now),
                TurnLimits.NONE,
                new Fleet(),
                PodSource.NONE,
                (caller, row) -> {},
                () -> {});
    }

    public boolean isScratch() {
        return !pods.hasDatabase();
    }

    public Caller caller() {
        return caller;
    }

    public Instant now() {
        return head.now();
    }

    /** Holds that expired by this time are to be released. It trails {@link #now} just after a long turn. */
    public Instant expiryCutoff() {
        return head.expiryCutoff();
    }

    public TurnLimits limits() {
        return limits;
    }

    /** The last event that was committed before this draft. */
    public Position base() {
        return head.position();
    }

    public Fleet fleet() {
        return fleet;
    }

    public DraftPods pods() {
        return pods;
    }

    /** Whether this turn has done its share. Work that can go on in a later turn should stop here. */
    public boolean isFull() {
        return isLarge() || ended || deferrals > 0 || age().compareTo(limits.time()) > 0;
    }

    /** Full by size alone. */
    public boolean isLarge() {
        return isLong() || changes.size() >= limits.changes() || hasLoadedItsShare();
    }

    /** Whether a search that only reads pods should stop. */
    public boolean hasLoadedItsShare() {
        return pods.loadedCharacters() >= MAX_LOADED_CHARACTERS;
    }

    /** For a command that cannot be split and knows its size, such as a manifest. */
    public void expectChanges(long count) {
        expectedChanges += count;
        undo.push(() -> expectedChanges -= count);
    }

    /** Whether it will commit well after {@link #now}, so that a countdown begun in it would be partly used up. */
    public boolean isLong() {
        return expectedChanges >= limits.changes();
    }

    /** The position of its latest change, or of the last event before it. */
    public long position() {
        return base().number() + changes.size();
    }

    /** Runs a command as this caller, all or nothing: if it throws, the draft is as it was before. */
    public <T extends @Nullable Object> T attempt(Caller actor, Function<Draft, T> command) {
        Caller outer = caller;
        int undoSteps = undo.size();
        caller = actor;
        try {
            return command.apply(this);
        } catch (RuntimeException refused) {
            undoTo(undoSteps);
            throw refused;
        } finally {
            caller = outer;
        }
    }

    public Savepoint savepoint() {
        return new Savepoint(position(), fleet.fork(), undo.size());
    }

    public void rollBack(Savepoint savepoint) {
        undoTo(savepoint.undoSteps());
    }

    /** The changes after a {@link #position} of this draft. */
    public List<Change> changesAfter(long position) {
        return Collections.unmodifiableList(changes.subList((int) (position - base().number()), changes.size()));
    }

    /** Stores a node as it is given. Features go through NodeChanges, which keeps the deadlines in step. */
    public Node save(Node node) {
        Node before = fleet.node(node.name()).orElse(null);
        Node saved = stamp(node);
        setNode(node.name(), before, saved);
        record(
                Event.NODE_PREFIX + (before == null ? "registered" : "updated"),
                before,
                saved,
                NodeChange.between(before == null ? Node.named(node.name()) : before, saved));
        List<DrainPart> earlierParts = before == null ? List.of() : before.drains();
        for (DrainPart part : saved.drains()) {
            if ((part.state() != DrainPart.State.Waiting || part.repair() != null)
                    && earlierParts.stream()
                            .noneMatch(earlier -> earlier.drain().equals(part.drain()) && !part.isStepFrom(earlier))) {
                recordStep(saved, part);
            }
        }
        return saved;
    }

    public void delete(Node node) {
        Node last = stamp(node);
        setNode(node.name(), node, null);
        record(Event.NODE_PREFIX + "deleted", node, last, new NodeChange(last, List.of(), node.taints(), List.of()));
        node.drains().stream()
                .filter(part -> part.state() != DrainPart.State.Done)
                .forEach(part -> recordStep(last, part.become(DrainPart.State.Done, now(), "the node was deleted")));
    }

    public Pod save(Pod pod, PodEvent event) {
        Pod saved = stamp(pod);
        Pod before = pods.known(saved.uid());
        setPod(saved.uid(), before, event == PodEvent.DELETED ? null : saved);
        record(event.type(), before, saved, null);
        return saved;
    }

    public <T extends Resource<T>> T save(Kind<T> kind, T resource) {
        T before = fleet.find(kind, resource.ref()).orElse(null);
        T saved = stamp(resource);
        setResource(new CatalogKey(kind, resource.ref()), before, saved);
        record(
                kind.eventPrefix() + (before == null ? "created" : "updated"),
                before,
                saved,
                Map.of(kind.field(), saved));
        return saved;
    }

    public <T extends Resource<T>> void delete(Kind<T> kind, T resource) {
        T last = stamp(resource);
        setResource(new CatalogKey(kind, resource.ref()), resource, null);
        record(kind.eventPrefix() + "deleted", resource, last, Map.of(kind.field(), last));
    }

    /**
     * Gives a class of pods a new status without loading them. The database does it after every other change, and
     * the draft does not see it, so it must be the last thing that a turn does with those pods.
     */
    public void save(PodClass.Update update) {
        append(classUpdates, update);
    }

    /** A write that leaves work in the backlog. It ends the turn, so that no later command overlooks that work. */
    public void defer(Runnable write) {
        alsoWrite(write);
        deferrals++;
        undo.push(() -> deferrals--);
    }

    public int deferrals() {
        return deferrals;
    }

    /** A write to a table outside the feed. It runs inside the transaction, and only if the command stands. */
    public void alsoWrite(Runnable write) {
        append(sideWrites, write);
    }

    /** Leaves the further commands to the next turn, because they would not see what {@link #alsoWrite} writes. */
    public void endTurn() {
        ended = true;
    }

    /** Every change calls this; a long command that may change nothing calls it between its steps. */
    public void keepAlive() {
        if (System.nanoTime() - lastKeptAlive > KEEP_ALIVE_NANOS) {
            keepAlive.run();
            lastKeptAlive = System.nanoTime();
        }
    }

    /** Never runs for a dry run. */
    public void afterCommit(Runnable action) {
        alsoWrite(() -> TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                action.run();
            }
        }));
    }

    List<Change> changes() {
        return changes;
    }

    Set<CatalogKey> touchedResources() {
        return touchedResources;
    }

    List<Runnable> sideWrites() {
        return sideWrites;
    }

    List<PodClass.Update> classUpdates() {
        return classUpdates;
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - openedAt);
    }

    private void undoTo(int steps) {
        while (undo.size() > steps) {
            undo.pop().run();
        }
    }

    private long nextPosition() {
        return position() + 1;
    }

    private <T extends Resource<T>> T stamp(T resource) {
        return resource.withMeta(resource.meta().stamped(nextPosition(), now()));
    }

    private void record(String type, @Nullable Resource<?> before, Resource<?> resource, @Nullable Object data) {
        append(changes, new Change(type, before, resource, caller.name(), data));
        keepAlive();
    }

    private void recordStep(Node node, DrainPart part) {
        record(
                Event.drainStep(part.state()),
                node,
                node,
                new DrainStep(
                        part.drain(),
                        node.name(),
                        part.reason(),
                        part.repair() == null ? null : part.repair().cause()));
    }

    private <T> void append(List<T> list, T item) {
        list.add(item);
        undo.push(() -> list.remove(list.size() - 1));
    }

    private void setNode(String name, @Nullable Node before, @Nullable Node after) {
        fleet.setNode(name, after);

        undo.push(() -> fleet.setNode(name, before));
    }

    private void setResource(CatalogKey key, @Nullable Resource<?> before, @Nullable Resource<?> after) {
        fleet.set(key.kind(), key.ref(), after);
        touchedResources.add(key);
        undo.push(() -> fleet.set(key.kind(), key.ref(), before));
    }

    private void setPod(String uid, @Nullable Pod before, @Nullable Pod after) {
        undo.push(pods.set(uid, after, nextPosition()));
        fleet.move(before, after);
        undo.push(() -> fleet.move(after, before));
    }
}
