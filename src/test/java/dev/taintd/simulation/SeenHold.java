package dev.taintd.simulation;

import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One hold on a node's taint, as the node's latest event shows it. */
record SeenHold(String key, String effect, JsonNode json) {

    static Stream<SeenHold> allOn(JsonNode node) {
        return node.path("taints")
                .valueStream()
                .flatMap(taint -> taint.path("holds")
                        .valueStream()
                        .map(hold -> new SeenHold(
                                taint.path("key").asString(),
                                taint.path("effect").asString(),
                                hold)));
    }

    String taint() {
        return key + ":" + effect;
    }

    String holder() {
        return json.path("holder").asString();
    }

    boolean isInForceAt(int second) {
        return (!json.has("startsAt") || Stage.secondOf(json.path("startsAt")) <= second)
                && (!json.has("expiresAt") || second < Stage.secondOf(json.path("expiresAt")));
    }

    boolean closes() {
        return !effect.equals("PreferNoSchedule");
    }

    boolean evicts() {
        return effect.equals("NoExecute");
    }

    boolean isOfADrain() {
        return holder().startsWith("taintd/drain/");
    }

    boolean isOfNodeHealth() {
        return holder().equals("taintd");
    }

    /** How many seconds a budget may hold a pod back. */
    long patience() {
        return json.path("respectBudgetsForSeconds").asLong(0);
    }
}
