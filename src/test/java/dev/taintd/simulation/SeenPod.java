package dev.taintd.simulation;

import tools.jackson.databind.JsonNode;

/** A pod as its latest event shows it. */
record SeenPod(JsonNode json) {

    static final int FOR_EVER = Integer.MAX_VALUE / 2;

    String name() {
        return json.path("name").asString();
    }

    String node() {
        return json.path("nodeName").asString("");
    }

    /** web, batch, train or urgent; empty for a daemon. */
    String app() {
        return json.at("/labels/app").asString("");
    }

    boolean isDaemon() {
        return json.has("owner");
    }

    boolean isBound() {
        return json.path("phase").asString().equals("Bound");
    }

    boolean isPending() {
        return json.path("phase").asString().equals("Pending");
    }

    boolean isStopping() {
        return json.has("stopBy");
    }

    boolean isMirrored() {
        return json.has("mirrored");
    }

    /** Its cluster may end it at any moment. */
    boolean isHandedOver() {
        return json.path("heldBy").asString("").equals("Source");
    }

    boolean isReady() {
        return json.path("ready").asBoolean(true);
    }

    /** The story's one budget selects these. */
    boolean isWeb() {
        return app().equals("web");
    }

    int boundAt() {
        return Stage.secondOf(json.path("boundAt"));
    }

    /** How many seconds it may stay under a NoExecute taint. */
    int grace(String key) {
        return json.path("tolerations")
                .valueStream()
                .filter(toleration -> toleration.path("key").asString("").equals(key)
                        && !toleration.path("effect").asString("").equals("NoSchedule"))
                .map(toleration -> toleration.path("tolerationSeconds").asInt(FOR_EVER))
                .findFirst()
                .orElse(0);
    }

    /** A drain's key is its name. */
    boolean mustLeaveFor(String drain) {
        return !isDaemon() && (isStopping() || (isBound() && grace(drain) != FOR_EVER));
    }

    @Override
    public String toString() {
        return json.toString();
    }
}
