package dev.taintd.drain;

import java.util.Map;

/**
 * How far the look at a drain's Waiting nodes has come. It takes several passes if they are many.
 *
 * @param tried the nodes that could not be begun, and why
 * @param outdated something has changed since it started, so another follows it
 */
record NodeSearch(State state, Map<String, Obstacle> tried, boolean outdated) {

    enum State {
        /** The drain has just been written or has taken a step, so it is likely to find a node. */
        URGENT,
        /** It found none last time, and gets only a share of the runner's time. */
        UNHURRIED,
        FINISHED
    }

    enum Obstacle {
        /** It is begun at the end of the search, if no better node can be. */
        LAST_RESORT,
        /** It is tried again at the end of the search, unless other nodes are about to give its group a place to land. */
        CHASES_GROUP,
        BUDGET,
        OTHER
    }

    static final NodeSearch URGENT = new NodeSearch(State.URGENT, Map.of(), false);
    static final NodeSearch UNHURRIED = new NodeSearch(State.UNHURRIED, Map.of(), false);
    static final NodeSearch NONE = new NodeSearch(State.FINISHED, Map.of(), false);

    /** After something has changed that it waits for. */
    NodeSearch repeated() {
        return state == State.FINISHED ? UNHURRIED : new NodeSearch(state, tried, true);
    }

    NodeSearch after(NodePicker.Picks picks) {
        if (!picks.finished()) {
            return new NodeSearch(State.UNHURRIED, picks.tried(), outdated);
        }
        return outdated ? UNHURRIED : new NodeSearch(State.FINISHED, picks.tried(), false);
    }

    /** False if the drain's own limits kept it from trying any node. */
    boolean waitsForRoom() {
        return !tried.isEmpty();
    }

    boolean waitsForBudget() {
        return tried.containsValue(Obstacle.BUDGET);
    }
}
