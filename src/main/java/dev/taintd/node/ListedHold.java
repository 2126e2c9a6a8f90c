package dev.taintd.node;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(description = "One hold, with its taint and the node or device that it is on.")
record ListedHold(
        String node,
        @Nullable DeviceId device,
        String key,
        Effect effect,
        @JsonUnwrapped Hold hold,
        long ageSeconds) {
    /** A space sorts before every character of a name, so these sort by node first. */
    record PageKey(String text) {}

    static Stream<ListedHold> allOn(Node node, Instant now) {
        return Stream.concat(
                        of(node, null, node.taints(), now),
                        node.devices().stream().flatMap(device -> of(node, device.id(), device.taints(), now)))
                .sorted(Comparator.comparing(listed -> listed.pageKey().text()));
    }

    PageKey pageKey() {
        return new PageKey(
                String.join(" ", node, device == null ? "" : device.toString(), key, effect.name(), hold.holder()));
    }

    private static Stream<ListedHold> of(Node node, @Nullable DeviceId device, List<HeldTaint> taints, Instant now) {
        return taints.stream()
                .flatMap(held -> held.holds().stream()
                        .map(hold -> new ListedHold(
                                node.name(),
                                device,
                                held.taint().key(),
                                held.taint().effect(),
                                hold,
                                Math.max(0, Duration.between(hold.since(), now).toSeconds()))));
    }
}
