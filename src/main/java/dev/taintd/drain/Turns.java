package dev.taintd.drain;

import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.WellKnown;
import dev.taintd.rules.Host;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rule for whose turn it is. It knows the drain's limits and the nodes, and nothing of their pods. */
final class Turns {

    private static final int MAX_NAMED = 3;
    private static final Set<String> OUT_KEYS =
            Set.of(WellKnown.UNSCHEDULABLE, WellKnown.NOT_READY, WellKnown.UNREACHABLE);

    private final Progress progress;
    private final DrainSpec spec;
    private final Instant now;
    private final long maxUnavailable;
    private final @Nullable WaitingFor stopped;
    private final Set<String> out = new LinkedHashSet<>();
    private final Map<EvictionPolicy.TaintLimit, Long> carriers = new HashMap<>();

    /** One of the nodes in hand, whose domain the next must share. */
    private @Nullable Node inHand;

    Turns(Progress progress, Fleet fleet, Instant now) {
        this.progress = progress;
        this.spec = progress.drain().spec();
        this.now = now;
        maxUnavailable =
                spec.maxUnavailable().of(progress.drain().status().members().size());
        stopped = whyStopped();
        progress.members()
                .map(member -> member.host().node())
                .filter(this::isOut)
                .forEach(node -> out.add(node.name()));
        inHand = progress.inHand()
                .findFirst()
                .map(member -> member.host().node())
                .orElse(null);
        DrainHolds.limitsOf(spec, fleet)
                .forEach(limit ->
                        carriers.put(limit, fleet.nodes().filter(limit::counts).count()));
    }

    /** The Waiting nodes, cheapest first: those that are out anyway, and then those with the fewest pods. */
    List<Node> waiting() {
        return progress.in(DrainPart.State.Waiting).stream()
                .map(Progress.Member::host)
                .sorted(Comparator.comparing((Host host) -> !out.contains(host.name()))
                        .thenComparingInt(host -> host.usage().pods()))
                .map(Host::node)
                .toList();
    }

    /** Why it is not a Waiting node's turn; empty if it is. */
    Optional<WaitingFor> objection(Node node) {
        return Optional.ofNullable(stopped)
                .or(() -> whyNot(node).map(Supplier::get).map(WaitingFor::turn));
    }

    boolean allows(Node node) {
        return stopped == null && whyNot(node).isEmpty();
    }

    void take(Node node) {
        out.add(node.name());
        inHand = node;
        carriers.replaceAll((limit, count) -> adds(node, limit) ? count + 1 : count);
    }

    /** The words are worked out only for a reader, as a pass asks this of every node. */
    private Optional<Supplier<String>> whyNot(Node node) {
        for (DrainPart other : node.drains()) {
            if (other.state().inHand()) {
                return Optional.of(() -> "the drain " + other.drain() + " has it in hand");
            }
        }
        if (!out.contains(node.name()) && out.size() >= maxUnavailable) {
            return Optional.of(() -> "maxUnavailable is %d, and these nodes are out: %s%s"
                    .formatted(
                            maxUnavailable,
                            out.stream().limit(MAX_NAMED).collect(Collectors.joining(", ")),
                            out.size() > MAX_NAMED ? " and " + (out.size() - MAX_NAMED) + " more" : ""));
        }
        Node other = inHand;
        if (other != null && !domainOf(other).equals(domainOf(node))) {
            return Optional.of(() ->
                    "%s=%s is in hand, with node %s".formatted(spec.domainLabel(), domainOf(other), other.name()));
        }
        return carriers.entrySet().stream()
                .filter(entry -> adds(node, entry.getKey())
                        && entry.getValue() >= entry.getKey().maxNodes())
                .findFirst()
                .map(entry -> () -> "the eviction policy allows the key %s on %d nodes"
                        .formatted(spec.key(), entry.getKey().maxNodes()));
    }

    private @Nullable WaitingFor whyStopped() {
        return switch (progress.phase()) {
            case Halted ->
                WaitingFor.turn("the drain is halted: %d nodes are Failed, and maxFailed is %d"
                        .formatted(progress.count(DrainPart.State.Failed), spec.maxFailed()));
            case Paused -> WaitingFor.turn("the drain is paused");
            case Running, Done ->
                spec.openSince(now) != null
                        ? null
                        : new WaitingFor(WaitingFor.Reason.Window, "the next window opens at " + spec.nextOpening(now));
        };
    }

    private boolean isOut(Node node) {
        return node.drains().stream().anyMatch(part -> part.state().inHand())
                || node.taints().stream()
                        .anyMatch(held -> OUT_KEYS.contains(held.taint().key())
                                && held.taint().effect().blocksPlacement()
                                && held.inForceAt(now));
    }

    private String domainOf(Node node) {
        return spec.domainLabel() == null ? "" : node.meta().labels().getOrDefault(spec.domainLabel(), "");
    }

    private static boolean adds(Node node, EvictionPolicy.TaintLimit limit) {
        return limit.covers(node) && !limit.counts(node);
    }
}
