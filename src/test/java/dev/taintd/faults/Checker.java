package dev.taintd.faults;

import dev.taintd.faults.History.Event;
import dev.taintd.faults.Violation.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds what the clients saw against the feed. A write that got no answer may be in it or not. */
final class Checker {

    private final Map<State, Integer> places = new HashMap<>();
    private final Set<String> versions = new HashSet<>();
    private final List<Violation> violations = new ArrayList<>();

    private Checker() {}

    static List<Violation> check(History history) {
        Checker checker = new Checker();
        Replay replay = new Replay(history.feed());
        checker.violations.addAll(replay.violations());
        checker.index(history.feed());
        history.answered().forEach(checker::isInTheFeed);
        history.readBacks().forEach(checker::seesItsWrite);
        history.readers().forEach(seen -> checker.agrees(seen, history.feed()));
        history.finalStates().forEach(listed -> checker.matches(listed, replay.states()));
        history.surprises().forEach(answer -> checker.report(Kind.UNEXCUSED_ANSWER, answer));
        return checker.violations;
    }

    private void index(List<Event> feed) {
        Set<String> ids = new HashSet<>();

        for (int place = 0; place < feed.size(); place++) {
            Event event = feed.get(place);
            places.put(event.state(), place);
            if (!ids.add(event.id()) || !versions.add(event.state().id())) {
                report(Kind.REPEATED_EVENT, event.toString());
            }
        }
    }

    private void isInTheFeed(State answered) {
        if (answered instanceof State.Notice ? !versions.contains(answered.id()) : !places.containsKey(answered)) {
            report(Kind.LOST_WRITE, answered + " was answered, and is not in the feed");
        }
    }

    private void seesItsWrite(History.ReadBack read) {
        if (places.getOrDefault(read.seen(), -1) < places.getOrDefault(read.written(), -1)) {
            report(Kind.STALE_READ, read.toString());
        }
    }

    private void agrees(List<Event> seen, List<Event> feed) {
        int same = 0;
        while (same < seen.size() && same < feed.size() && seen.get(same).equals(feed.get(same))) {
            same++;
        }
        if (same < seen.size() || same < feed.size()) {
            report(
                    Kind.READERS_DISAGREE,
                    "a reader saw %d events of %d, the first %d alike".formatted(seen.size(), feed.size(), same));
        }
    }

    private void matches(Set<State> listed, Set<State> replayed) {
        if (!listed.equals(replayed)) {
            report(
                    Kind.REPLAY_DIFFERS,
                    "only listed: " + onlyIn(listed, replayed) + ", only replayed: " + onlyIn(replayed, listed));
        }
    }

    private static List<State> onlyIn(Set<State> these, Set<State> others) {
        return these.stream().filter(state -> !others.contains(state)).limit(5).toList();
    }

    private void report(Kind kind, String detail) {
        violations.add(new Violation(kind, detail));
    }
}
