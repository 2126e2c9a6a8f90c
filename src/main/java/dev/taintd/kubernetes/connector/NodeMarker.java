package dev.taintd.kubernetes.connector;

import dev.taintd.store.Store;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;

/** Gives each real node the {@link Mark}s that its copy calls for, and no others. */
record NodeMarker(ClusterClient client, ClusterView view, Attempts attempts) {

    /** @return whether more is left to do at once */
    boolean step(Store.View stored, BooleanSupplier hasTime) {
        for (Map.Entry<String, RealNode> entry : view.realNodes().entrySet()) {
            String name = entry.getKey();
            RealNode real = entry.getValue();
            String state = name + "@" + real.version();
            JsonNode patch = real.patchFor(wantedOn(name, stored)).orElse(null);
            if (patch != null && !attempts.isRecent(state)) {
                attempts.attempt(ObjectKey.node(name), state, name, () -> client.patchNode(name, patch));
                if (!hasTime.getAsBoolean()) {
                    return true;
                }
            }
        }
        return false;
    }

    private static List<Mark> wantedOn(String name, Store.View stored) {
        return stored.fleet()
                .node(name)
                .map(node -> Mark.wantedOn(node, stored.now()))
                .orElse(List.of());
    }
}
