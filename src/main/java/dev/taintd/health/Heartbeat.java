package dev.taintd.health;

import dev.taintd.model.Conditions;
import dev.taintd.model.Node;
import dev.taintd.web.input.Input;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;

@Schema(description = "What a node says of itself. `ready` is true and the others are false unless given.")
public record Heartbeat(
        boolean ready, boolean memoryPressure, boolean diskPressure, boolean pidPressure, boolean networkUnavailable) {

    public static Heartbeat read(Input in) {
        Heartbeat heartbeat = new Heartbeat(
                in.get("ready").flag(true),
                in.get("memoryPressure").flag(false),
                in.get("diskPressure").flag(false),
                in.get("pidPressure").flag(false),
                in.get("networkUnavailable").flag(false));
        in.rejectOthers();
        return heartbeat;
    }

    Node appliedTo(Node node, Instant now) {
        Conditions.State state = ready ? Conditions.State.Ready : Conditions.State.NotReady;
        Conditions known = node.conditions();
        Instant since = known != null && known.state() == state ? known.since() : now;
        return node.withConditions(new Conditions(
                state,
                since,
                memoryPressure,
                diskPressure,
                pidPressure,
                networkUnavailable,
                known == null ? List.of() : known.recentFailures()));
    }
}
