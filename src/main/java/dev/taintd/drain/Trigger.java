package dev.taintd.drain;

import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.model.Repair;
import dev.taintd.model.Syntax;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import dev.taintd.problem.Violation;
import dev.taintd.web.input.Input;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "DrainTrigger",
        description = "Makes a drain stand: a node joins whenever it gets a hold on one of these keys.",
        requiredProperties = "keys")
record Trigger(@ArraySchema(minItems = 1) List<String> keys) {

    private static final int MAX_KEYS = 64;

    /** @param device null for the node itself */
    private record Placed(@Nullable DeviceId device, Taint taint, Hold hold) {
        boolean isSameAs(Placed other) {
            return Objects.equals(device, other.device)
                    && taint.hasIdentityOf(other.taint)
                    && hold.holder().equals(other.hold.holder());
        }

        Instant start() {
            return Times.later(hold.since(), hold.terms().startsAt());
        }
    }

    static @Nullable Trigger read(Input in, String ownKey) {
        if (!in.written()) {
            return null;
        }
        Input keys = in.get("keys");
        Trigger trigger = new Trigger(keys.list(MAX_KEYS, key -> key.required().text(Syntax.KEY)));
        if (trigger.keys.isEmpty()) {
            keys.fault("needs the key of a taint, as in {\"keys\": [\"gpu-fault\"]}");
        } else if (trigger.keys.contains(ownKey)) {
            keys.fault("may not hold the drain's own key, " + Violation.quote(ownKey));
        }
        in.rejectOthers();
        return trigger;
    }

    /**
     * The first of its holds that has come with this write, or after a time.
     *
     * @param stored the node before this write
     * @param after null for any hold, however old
     */
    Optional<Repair.Cause> causeOn(Node node, Node stored, @Nullable Instant after, Instant now) {
        return holdsOn(node)
                .filter(one -> one.hold.startedBy(now) && !one.hold.lapsedBy(now))
                .filter(one -> after == null
                        || one.start().isAfter(after)
                        || holdsOn(stored).noneMatch(one::isSameAs))
                .findFirst()
                .map(one -> new Repair.Cause(
                        one.taint.key(), one.hold.holder(), one.hold.terms().reason(), one.device, now));
    }

    boolean isHeldOn(Node node) {
        return holdsOn(node).findAny().isPresent();
    }

    /** When its holds that are planned on this node begin. */
    Stream<Instant> startsOn(Node node, Instant now) {
        return holdsOn(node).filter(one -> !one.hold.startedBy(now)).map(Placed::start);
    }

    /** No drain's hold triggers another. */
    private Stream<Placed> holdsOn(Node node) {
        return Stream.concat(
                        holdsIn(null, node.taints()),
                        node.devices().stream().flatMap(device -> holdsIn(device.id(), device.taints())))
                .filter(one -> !one.hold.belongsToDrain());
    }

    private Stream<Placed> holdsIn(@Nullable DeviceId device, List<HeldTaint> taints) {
        return taints.stream()
                .filter(held -> keys.contains(held.taint().key()))
                .flatMap(held -> held.holds().stream().map(hold -> new Placed(device, held.taint(), hold)));
    }
}
