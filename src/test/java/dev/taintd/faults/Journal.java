package dev.taintd.faults;

import dev.taintd.support.Api;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Where the clients note what they were answered. */
final class Journal {

    private final List<State> answered = new ArrayList<>();
    private final List<History.ReadBack> readBacks = new ArrayList<>();
    private final List<String> surprises = new ArrayList<>();
    private int failures;
    private long lastAnswer = System.nanoTime();
    private long longestSilence;

    static boolean saysRetry(Api.Reply reply) {
        return (reply.status() == 503 || reply.status() == 429) && reply.header("Retry-After") != null;
    }

    /** Keeps callers from spinning on a replica that is down. */
    static void backOff() {
        LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }

    synchronized void answered(State state) {
        answered.add(state);
        long now = System.nanoTime();
        longestSilence = Math.max(longestSilence, now - lastAnswer);
        lastAnswer = now;
    }

    synchronized void readBack(State written, State seen) {
        readBacks.add(new History.ReadBack(written, seen));
    }

    synchronized void surprise(String what) {
        surprises.add(what);
    }

    synchronized void failed() {
        failures++;
    }

    synchronized int writes() {
        return answered.size();
    }

    synchronized int failures() {
        return failures;
    }

    /** The longest time in which no replica answered a write, since this was last asked. */
    synchronized Duration takeLongestSilence() {
        Duration longest = Duration.ofNanos(longestSilence);
        longestSilence = 0;
        return longest;
    }

    synchronized History history(
            List<History.Event> feed, List<List<History.Event>> readers, List<Set<State>> finalStates) {
        return new History(answered, readBacks, surprises, feed, readers, finalStates);
    }
}
