package dev.taintd.store.lane;

import static java.util.Objects.requireNonNull;

import dev.taintd.problem.OutOfMemory;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.draft.DraftFactory;
import dev.taintd.store.draft.DraftWriter;
import dev.taintd.store.fleet.FleetCache;
import dev.taintd.store.jdbc.Outages;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Writes take turns and share their commits. One thread takes whatever is waiting, locks the feed, runs the commands
 * in order on one draft, commits, publishes the new copy, and only then answers the callers.
 */
@Component
public class WriteLane implements SmartLifecycle {

    public enum Queue {
        URGENT,
        EVICTIONS,
        JOBS,
        REQUESTS
    }

    private static final Logger LOG = LoggerFactory.getLogger(WriteLane.class);

    private final DraftFactory drafts;
    private final DraftWriter writer;
    private final FleetCache fleetCache;
    private final TransactionTemplate transactions;
    private final CommandQueue queue = new CommandQueue();

    WriteLane(DraftFactory drafts, DraftWriter writer, FleetCache fleetCache, TransactionTemplate transactions) {
        this.drafts = drafts;
        this.writer = writer;
        this.fleetCache = fleetCache;
        this.transactions = transactions;
    }

    /** Waits for the command's turn and its commit. */
    public <T> T run(Queue kind, Command<T> command) {
        switch (kind) {
            case URGENT -> queue.addUrgent(command);
            case EVICTIONS -> queue.addEviction(command);
            case JOBS -> queue.addJob(command);
            case REQUESTS -> queue.addRequest(command);
        }
        return command.await();
    }

    @Override
    public void start() {
        queue.setOpen(true);
        Thread thread = new Thread(this::serve, "write-lane");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void stop() {
        queue.setOpen(false);
    }

    @Override
    public boolean isRunning() {
        return queue.isOpen();
    }

    /** Starts before and stops after the web server and the background jobs. */
    @Override
    public int getPhase() {
        return 0;
    }

    private void serve() {
        try {
            for (List<Command<?>> batch = queue.nextTurn(); !batch.isEmpty(); batch = queue.nextTurn()) {
                take(batch);
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private void take(List<Command<?>> batch) {
        Turn turn = new Turn();
        try {
            fleetCache.withReload(
                    mayReload -> requireNonNull(transactions.execute(status -> turn.run(batch, mayReload))));
        } catch (RuntimeException | Error failure) {
            OutOfMemory.exitIfCauseOf(failure);
            fleetCache.setCommitting(null);
            recover(batch, failure, turn.result != null);
            return;
        }
        queue.putBack(batch.subList(turn.taken, batch.size()));
        try {
            FleetCache.TurnResult result = requireNonNull(turn.result);
            fleetCache.publish(result.copy(), result.recent());
        } catch (RuntimeException | Error failure) {
            OutOfMemory.exitIfCauseOf(failure);
            LOG.error("A committed turn could not be published; the next read catches up from the database", failure);
        }
        fleetCache.setCommitting(null);
        queue.answering(turn.taken);
        batch.subList(0, turn.taken).forEach(Command::answer);
    }

    /** One command's failure must not be its neighbours', so they all run again singly, unless the commit may have happened. */
    private void recover(List<Command<?>> batch, Throwable failure, boolean mayHaveCommitted) {
        if (Outages.caused(failure) || (mayHaveCommitted && batch.size() > 1)) {
            LOG.warn("{} writes failed: {}", batch.size(), failure.toString());
            batch.forEach(command -> command.fail(Outages.problem(failure)));
        } else if (batch.size() > 1) {
            batch.forEach(command -> take(List.of(command)));
        } else {
            batch.get(0).fail(failure);
        }
    }

    private final class Turn {

        private FleetCache.@Nullable TurnResult result;

        private int taken;

        /** Takes commands from the front until the turn is full. */
        Draft run(List<Command<?>> batch, boolean mayReload) {
            try (DraftFactory.Opened opened = drafts.locked(mayReload)) {
                Draft open = opened.draft();
                drafts.runBeforeCommands(open);
                open.pods()
                        .fetchNames(batch.stream()
                                .map(Command::pod)
                                .filter(Objects::nonNull)
                                .toList());
                do {
                    Command<?> command = batch.get(taken++);
                    if (command.start()) {
                        command.run(open);
                    }
                } while (taken < batch.size() && !open.isFull());
                DraftWriter.Written written = writer.write(open, opened.head());
                result = new FleetCache.TurnResult(new FleetCache.Copy(written.head(), open.fleet()), written.recent());
                if (written.head().number() > open.base().number()) {
                    fleetCache.setCommitting(result);
                }
                return open;
            }
        }
    }
}
