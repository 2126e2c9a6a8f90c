package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.DrainPart;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import dev.taintd.rules.Holds;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** When a drain counts a node as out, which is when it cannot be trusted to take the workload. */
final class OutOfService {
    private static final String KUBERNETES_PREFIX = "node.kubernetes.io/";

    /** In a standing drain, a taint that comes later than this after a node's return and soak is not blamed on its repair. */
    private static final Duration AFTERMATH = Duration.ofHours(1);

    private final Drain drain;
    private final Instant now;

    OutOfService(Drain drain, Instant now) {
        this.drain = drain;
        this.now = now;
    }

    boolean isOut(Node node) {
        return node.drains().stream().anyMatch(part -> part.state().closed())
                || closing(node).anyMatch(held -> putsOut(held, node));
    }

    /** Whether it is Done, and has yet to show that it is well. */
    boolean isSoaking(DrainPart part) {
        return part.wasWorkedOn() && drain.spec().soakedAt(part).isAfter(now);
    }

    /** A taint that has put the node out since the drain began it, as a startup taint does after a reboot. */
    Optional<Taint> newTrouble(Node node, DrainPart part) {
        Instant begun = requireNonNullElse(part.begunAt(), drain.status().startedAt());
        Instant last = drain.stands() && part.state() == DrainPart.State.Done
                ? drain.spec().soakedAt(part).plus(AFTERMATH)
                : now;
        return closing(node)
                .filter(held -> held.inForceSince().isAfter(begun)
                        && !held.inForceSince().isAfter(last))
                .map(HeldTaint::taint)
                .findFirst();
    }

    /** The keys that close this node and do not put it out, because they look like the mark of a dedicated pool. */
    Set<String> ignoredKeys(Node node) {
        return closing(node)
                .filter(held -> !putsOut(held, node))
                .map(held -> held.taint().key())
                .collect(Collectors.toSet());
    }

    private Stream<HeldTaint> closing(Node node) {
        return Holds.withoutDrains(node).taints().stream()
                .filter(held -> held.taint().effect().blocksPlacement() && held.inForceAt(now));
    }

    /** A node that was registered after the round began brought its pool's marks along. */
    private boolean putsOut(HeldTaint held, Node node) {
        String key = held.taint().key();
        Trigger trigger = drain.spec().trigger();
        return key.startsWith(KUBERNETES_PREFIX)
                || drain.spec().outKeys().contains(key)
                || (trigger != null && trigger.keys().contains(key))
                || held.inForceSince()
                        .isAfter(Times.later(
                                drain.status().startedAt(), node.meta().createdAt()))
                || held.holds().stream().anyMatch(hold -> hold.holder().equals(Hold.SYSTEM) || hold.belongsToAlert());
    }
}
