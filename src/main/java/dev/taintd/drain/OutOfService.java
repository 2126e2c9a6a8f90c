package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.DrainPart;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.model.Taint;
import dev.taintd.rules.Holds;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When a drain counts a node as out, which is when it cannot be trusted to take the workload. */
final class OutOfService {
    private static final String KUBERNETES_PREFIX = "node.kubernetes.io/";

    private final Drain drain;
    private final Instant now;

    OutOfService(Drain drain, Instant now) {
        this.drain = drain;
        this.now = now;
    }

    boolean isOut(Node node) {
        return node.drains().stream().anyMatch(part -> part.state().closed())
                || closing(node).anyMatch(this::putsOut);
    }

    /** A taint that has put the node out since the drain began it, as a startup taint does after a reboot. */
    Optional<Taint> newTrouble(Node node, DrainPart part) {
        Instant begun = requireNonNullElse(part.begunAt(), drain.status().startedAt());
        return closing(node)
                .filter(held -> held.inForceSince().isAfter(begun))
                .map(HeldTaint::taint)
                .findFirst();
    }

    /** The keys that close this node and do not put it out, because they look like the mark of a dedicated pool. */
    Set<String> ignoredKeys(Node node) {
        return closing(node)
                .filter(held -> !putsOut(held))
                .map(held -> held.taint().key())
                .collect(Collectors.toSet());
    }

    /** The next time at which a window closes this node; null if none is planned. */
    @Nullable
    Instant nextWindow(Node node) {
        return node.taints().stream()
                .filter(held -> !held.inForceAt(now))
                .map(HeldTaint::inForceSince)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private Stream<HeldTaint> closing(Node node) {
        return Holds.withoutDrains(node).taints().stream()
                .filter(held -> held.taint().effect().blocksPlacement() && held.inForceAt(now));
    }

    private boolean putsOut(HeldTaint held) {
        String key = held.taint().key();
        return key.startsWith(KUBERNETES_PREFIX)
                || drain.spec().outKeys().contains(key)
                || held.inForceSince().isAfter(drain.status().startedAt())
                || held.holds().stream().anyMatch(hold -> hold.holder().equals(Hold.SYSTEM) || hold.belongsToAlert());
    }
}
