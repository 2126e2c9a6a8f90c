package dev.taintd.store.lane;

import dev.taintd.problem.ProblemType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The commands that wait for the write lane, and how they are cut into turns. */
final class CommandQueue {

    /** Each waiting or running write holds one of the web server's 400 threads. Reads and probes need the rest. */
    private static final int MAX_WAITING = 160;

    private static final long MAX_GATHERING_MILLIS = 2;

    private final Deque<Command<?>> urgent = new ArrayDeque<>();
    private final Deque<Command<?>> evictions = new ArrayDeque<>();
    private final Deque<Command<?>> jobs = new ArrayDeque<>();
    private final List<Command<?>> requests = new ArrayList<>();
    private boolean lastWasJob;
    private boolean lastJobWasEviction;
    private boolean open;

    /** How many requests a batch is worth waiting for. */
    private int expectedBatchSize;

    synchronized void addRequest(Command<?> command) {
        requireOpen();
        if (requests.size() >= MAX_WAITING) {
            throw ProblemType.OVERLOADED.because(MAX_WAITING + " writes are already waiting; nothing was stored");
        }
        requests.add(command);
        if (requests.size() == 1 || requests.size() >= expectedBatchSize) {
            notifyAll();
        }
    }

    synchronized void addUrgent(Command<?> command) {
        requireOpen();
        if (urgent.size() >= MAX_WAITING) {
            throw ProblemType.OVERLOADED.because(
                    MAX_WAITING + " changes of the brakes are already waiting; nothing was stored");
        }
        urgent.add(command);
        notifyAll();
    }

    /** Requests that a full turn did not get to keep their place. */
    synchronized void putBack(List<Command<?>> rest) {
        requests.addAll(0, rest);
    }

    /** A background job's pass gets a turn of its own, ahead of the requests. */
    synchronized void addJob(Command<?> command) {
        requireOpen();
        jobs.add(command);
        notifyAll();
    }

    synchronized void addEviction(Command<?> command) {
        requireOpen();
        evictions.add(command);
        notifyAll();
    }

    /** Urgent commands go first. Jobs and requests alternate, so that neither starves the other. Empty once closed and drained. */
    synchronized List<Command<?>> nextTurn() throws InterruptedException {
        while (open && urgent.isEmpty() && !hasJob() && requests.isEmpty()) {
            wait();
        }
        if (!urgent.isEmpty()) {
            return List.of(urgent.remove());
        }
        lastWasJob = hasJob() && (!lastWasJob || requests.isEmpty());
        if (lastWasJob) {
            return List.of(nextJob());
        }
        gather();
        List<Command<?>> batch = List.copyOf(requests);
        requests.clear();
        return batch;
    }

    /** A turn costs about the same for one request as for many, and busy callers send their next one at once. So the
     * next batch waits up to 2 ms for three quarters of the last one's size. A single caller never waits.
     */
    synchronized void answering(int commands) {
        expectedBatchSize = lastWasJob ? 0 : (commands + requests.size()) * 3 / 4;
    }

    synchronized void setOpen(boolean taking) {
        open = taking;
        notifyAll();
    }

    synchronized boolean isOpen() {
        return open;
    }

    private boolean hasJob() {
        return !evictions.isEmpty() || !jobs.isEmpty();
    }

    /** Due pods overtake the other jobs, but not twice in a row, so that a mass eviction starves none. */
    private Command<?> nextJob() {
        lastJobWasEviction = !evictions.isEmpty() && (!lastJobWasEviction || jobs.isEmpty());
        return lastJobWasEviction ? evictions.remove() : jobs.remove();
    }

    @SuppressWarnings("WaitNotInLoop") // Waking early only makes a batch smaller.
    private void gather() throws InterruptedException {
        if (requests.size() < expectedBatchSize) {
            wait(MAX_GATHERING_MILLIS);
        }
    }

    private void requireOpen() {
        if (!open) {
            throw ProblemType.UNAVAILABLE.because("this replica is shutting down; nothing was stored");
        }
    }
}
