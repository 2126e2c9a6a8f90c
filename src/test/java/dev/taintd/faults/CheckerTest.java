package dev.taintd.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.faults.History.Event;
import dev.taintd.faults.History.ReadBack;
import dev.taintd.faults.Violation.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each bad history breaks one promise, and must draw that verdict and no other. */
class CheckerTest {

    private static final int GRACE = 5;

    private final List<Event> feed = new ArrayList<>();
    private final List<State> answered = new ArrayList<>();
    private final List<ReadBack> readBacks = new ArrayList<>();
    private final List<String> surprises = new ArrayList<>();
    private final List<List<Event>> readers = new ArrayList<>();
    private final List<Set<State>> finalStates = new ArrayList<>();

    private final State registered = node(0, Set.of(), Set.of(), Set.of());
    private final State bound = bind(0, "a");

    @Test
    void aSoundHistoryPasses() {
        State tainted = taint(10);
        State evicted = evict(10 + GRACE, "a");
        State cleared = untaint(20);
        answered.addAll(List.of(registered, bound, tainted, cleared));
        readBacks.addAll(List.of(new ReadBack(bound, bound), new ReadBack(bound, evicted)));
        finalStates.add(Set.of(cleared, evicted, bind(21, "b"), bind(21, "c")));
        readers.add(List.copyOf(feed));

        assertThat(verdicts()).isEmpty();
    }

    @Test
    void anAnsweredWriteIsMissing() {
        answered.add(new State.Node("node", "99", 2, Set.of("fault")));
        assertThat(verdicts()).containsExactly(Kind.LOST_WRITE);
    }

    @Test
    void anAnsweredVersionHoldsSomethingElse() {
        answered.add(new State.Node("node", registered.version(), 2, Set.of("fault")));
        assertThat(verdicts()).containsExactly(Kind.LOST_WRITE);
    }

    @Test
    void aWriteOverwritesOneThatItNeverSaw() {
        taint(10);
        node(11, Set.of(), Set.of(), Set.of());
        assertThat(verdicts()).containsExactly(Kind.LOST_WRITE);
    }

    @Test
    void aReadMissesAnAnsweredWrite() {
        taint(10);
        readBacks.addAll(List.of(new ReadBack(untaint(11), registered), new ReadBack(bound, null)));
        assertThat(verdicts()).containsExactly(Kind.STALE_READ, Kind.STALE_READ);
    }

    @Test
    void aPodGoesEarly() {
        taint(10);
        evict(10 + GRACE - 1, "a");
        assertThat(verdicts()).containsExactly(Kind.EVICTED_EARLY);
    }

    @Test
    void aLatecomerGoesOnItsNeighboursDeadline() {
        taint(10);
        bind(12, "b");
        evict(10 + GRACE, "a");
        evict(10 + GRACE, "b");
        assertThat(verdicts()).containsExactly(Kind.EVICTED_EARLY);
    }

    @Test
    void aCountdownOutlivesTheRemovalOfItsTaint() {
        taint(10);
        untaint(11);
        taint(12);
        evict(10 + GRACE, "a");
        assertThat(verdicts()).containsExactly(Kind.EVICTED_EARLY);
    }

    @Test
    void aPodGoesTwice() {
        taint(10);
        evict(20, "a");
        evict(21, "a");
        assertThat(verdicts()).containsExactly(Kind.EVICTED_TWICE);
    }

    @Test
    void aPodGoesForATaintThatHasGone() {
        taint(10);
        untaint(11);
        evict(20, "a");
        assertThat(verdicts()).containsExactly(Kind.EVICTED_WITHOUT_TAINT);
    }

    @Test
    void aPodNeverGoes() {
        taint(10);
        assertThat(verdicts()).containsExactly(Kind.NEVER_EVICTED);
    }

    @Test
    void aNodeIsOverfilled() {
        bind(1, "b");
        bind(1, "c");
        assertThat(verdicts()).containsExactly(Kind.OVERFILLED);
    }

    @Test
    void aNodeIsDrainedWithAPodOnIt() {
        emit("drain.node-drained", 1, new State.Notice("node", next()), Set.of(), Set.of());

        assertThat(verdicts()).containsExactly(Kind.WRONG_DRAIN_STEP);
    }

    @Test
    void anEventComesTwice() {
        feed.add(feed.get(1));
        assertThat(verdicts()).containsExactly(Kind.REPEATED_EVENT);
    }

    @Test
    void readersSkipRepeatReorderOrStopShort() {
        Event first = feed.get(0);
        Event second = feed.get(1);
        readers.addAll(
                List.of(List.of(second), List.of(first, second, second), List.of(second, first), List.of(first)));
        assertThat(verdicts()).hasSize(4).containsOnly(Kind.READERS_DISAGREE);
    }

    @Test
    void aReplicaListsWhatTheFeedDoesNotRebuild() {
        finalStates.addAll(List.of(Set.of(registered, bound), Set.of(registered)));
        assertThat(verdicts()).containsExactly(Kind.REPLAY_DIFFERS);
    }

    @Test
    void aRequestFails() {
        surprises.add("POST /v1/nodes answered 500");
        assertThat(verdicts()).containsExactly(Kind.UNEXCUSED_ANSWER);
    }

    private List<Kind> verdicts() {
        return Checker.check(new History(answered, readBacks, surprises, feed, readers, finalStates)).stream()
                .map(Violation::kind)
                .toList();
    }

    private State taint(int second) {
        return node(second, Set.of("fault"), Set.of("fault"), Set.of());
    }

    private State untaint(int second) {
        return node(second, Set.of(), Set.of(), Set.of("fault"));
    }

    private State node(int second, Set<String> taints, Set<String> added, Set<String> removed) {
        return emit("node.updated", second, new State.Node("node", next(), 2, taints), added, removed);
    }

    private State bind(int second, String name) {
        State pod = new State.Pod(name, next(), "Bound", "node", 1, GRACE, null, null);
        return emit("pod.bound", second, pod, Set.of(), Set.of());
    }

    private State evict(int second, String name) {
        State pod = new State.Pod(name, next(), "Evicted", "node", 1, GRACE, null, "fault");
        return emit("pod.evicted", second, pod, Set.of(), Set.of());
    }

    private State emit(String type, int second, State state, Set<String> added, Set<String> removed) {
        feed.add(new Event(next(), type, Instant.ofEpochSecond(second), state, added, removed));
        return state;
    }

    private String next() {
        return Integer.toString(feed.size() + 1);
    }
}
