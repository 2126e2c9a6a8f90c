package dev.taintd.faults;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * All that the clients of one run saw.
 *
 * @param answered what each successful write was answered with
 * @param surprises answers that no fault excuses, such as a 500
 * @param feed the whole feed, read once the run was over
 * @param readers the feed as each reader saw it while the faults went on
 * @param finalStates every node and pod, as each replica listed them at the end
 */
record History(
        List<State> answered,
        List<ReadBack> readBacks,
        List<String> surprises,
        List<Event> feed,
        List<List<Event>> readers,
        List<Set<State>> finalStates) {

    /** A read that began after a write was answered. {@code seen} is null for a 404. */
    record ReadBack(State written, State seen) {}

    /** @param type without its {@code dev.taintd.} */
    record Event(String id, String type, Instant time, State state, Set<String> added, Set<String> removed) {

        static Event of(JsonNode event) {
            JsonNode data = event.get("data");
            return new Event(
                    event.get("id").asString(),
                    event.get("type").asString().substring("dev.taintd.".length()),
                    Instant.parse(event.get("time").asString()),
                    !data.has("pod") && !data.path("node").isObject()
                            ? new State.Notice(
                                    event.get("subject").asString(),
                                    event.get("id").asString())
                            : State.of(data.has("pod") ? data.get("pod") : data.get("node")),
                    State.keys(data.path("added")),
                    State.keys(data.path("removed")));
        }
    }
}
