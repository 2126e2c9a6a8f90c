package dev.taintd.store;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.draft.DraftFactory;
import dev.taintd.store.feed.FeedTable;
import dev.taintd.store.feed.Head;
import dev.taintd.store.feed.Position;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.FleetCache;
import dev.taintd.store.lane.Command;
import dev.taintd.store.lane.WriteLane;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The features' way to the stored state. Whatever it shows includes every write that any replica has answered. */
@Component
public class Store {

    /** The fleet at one position of the feed, and the database's time. */
    public record View(Fleet fleet, Position position, Instant now) {}

    /** @param deferredAt the position of the change that left work for later turns; null if it left none */
    private record Committed<T>(T result, @Nullable Long deferredAt) {}

    /** With the feed's three and the searches' two, these leave six connections to the lane, jobs, heartbeats and probes. */
    private final Bulkhead reads = new Bulkhead(6, "callers are reading pods");

    private final Bulkhead previews = new Bulkhead(3, "previews are being worked out");
    private final WriteLane lane;
    private final DraftFactory drafts;
    private final FleetCache fleetCache;
    private final FeedTable feed;
    private final TransactionTemplate transactions;

    /** Looked up late, because the backlog is built on the store. */
    private final ObjectProvider<DeferredWork> deferredWork;

    Store(
            WriteLane lane,
            DraftFactory drafts,
            FleetCache fleetCache,
            FeedTable feed,
            TransactionTemplate transactions,
            ObjectProvider<DeferredWork> deferredWork) {
        this.deferredWork = deferredWork;
        this.lane = lane;
        this.drafts = drafts;
        this.fleetCache = fleetCache;
        this.feed = feed;
        this.transactions = transactions;
    }

    /** For reads that need no pods. It costs one small query, and holds no connection afterwards. */
    public View view() {
        Head head = feed.head();
        FleetCache.Copy copy = fleetCache.catchUp(head);
        return new View(copy.fleet(), copy.position(), head.now());
    }

    public Instant now() {
        return feed.head().now();
    }

    /** Without asking the database, so it may trail other replicas by a moment. For a job that may have nothing to do. */
    public Fleet cachedFleet() {
        return fleetCache.copy().fleet();
    }

    /** For reads of pods: the draft and every query made meanwhile see one unchanging state. */
    public <T> T read(Caller caller, Function<Draft, T> reader) {
        return onSnapshot(reads, caller, draft -> draft.attempt(caller, reader));
    }

    /**
     * Runs a command in the lane and returns once it is on disk, with all that it deferred. The command may run more than once, so it must touch
     * nothing but its draft.
     */
    public <T> T write(Call call, Function<Draft, T> command) {
        return write(call, null, command);
    }

    /** @param pod a pod that the command will look up by name */
    public <T> T write(Call call, @Nullable Ref pod, Function<Draft, T> command) {
        if (call.dryRun()) {
            return preview(call.caller(), command);
        }
        Committed<T> committed = lane.run(WriteLane.Queue.REQUESTS, new Command<>(call.caller(), pod, draft -> {
            int earlier = draft.deferrals();
            T result = command.apply(draft);
            return new Committed<>(result, draft.deferrals() > earlier ? draft.position() : null);
        }));
        if (committed.deferredAt() != null) {
            deferredWork.getObject().awaitDone(committed.deferredAt());
        }
        return committed.result();
    }

    /** Goes ahead of every other write that waits. */
    public <T> T writeFirst(Caller caller, Function<Draft, T> command) {
        return lane.run(WriteLane.Queue.URGENT, new Command<>(caller, null, command));
    }

    /** Runs a command as the lane would, on a draft that is thrown away. */
    public <T> T preview(Caller caller, Function<Draft, T> command) {
        return onSnapshot(previews, caller, draft -> {
            drafts.runBeforeCommands(draft);
            return draft.attempt(caller, command);
        });
    }

    /** One step of a background job, in a turn that it shares with no other command. It leaves what it defers to the backlog. */
    public <T> T writeAlone(Function<Draft, T> pass) {
        return lane.run(WriteLane.Queue.JOBS, new Command<>(Caller.SYSTEM, null, pass));
    }

    /** As {@link #writeAlone}, but ahead of the other jobs that wait. For pods whose deadline has come. */
    public <T> T writeEvictions(Function<Draft, T> pass) {
        return lane.run(WriteLane.Queue.EVICTIONS, new Command<>(Caller.SYSTEM, null, pass));
    }

    private <T> T onSnapshot(Bulkhead bulkhead, Caller caller, Function<Draft, T> work) {
        Supplier<T> transaction =
                () -> fleetCache.withReload(mayReload -> requireNonNull(transactions.execute(status -> {
                    try (DraftFactory.Opened opened = drafts.snapshot(mayReload)) {
                        return work.apply(opened.draft());
                    }
                })));
        return caller.isSystem() ? transaction.get() : bulkhead.run(transaction);
    }
}
