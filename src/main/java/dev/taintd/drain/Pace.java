package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Plural;
import dev.taintd.rules.Host;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rule for which Waiting nodes a drain may begin. It knows the drain's limits and the nodes, and nothing of their pods. */
final class Pace {
    private static final int MAX_NAMED = 3;

    private final Progress progress;
    private final DrainSpec spec;
    private final Instant now;
    private final long maxUnavailable;
    private final @Nullable WaitingFor stopped;
    private final Set<String> inHand = new LinkedHashSet<>();
    private final Set<String> out = new TreeSet<>();

    /** Done, and out by a taint that they did not have before. */
    private final Set<String> cameBackWorse = new LinkedHashSet<>();

    private final Set<String> soaking = new LinkedHashSet<>();

    /** While pods may finish first, a node is begun although it is blocked. Waiting nodes without a group then go first. */
    private final Set<String> withoutGroup = new HashSet<>();

    private final Set<String> withGroup = new HashSet<>();

    /** The domains of the nodes in hand, each with one of those nodes. */
    private final Map<String, String> domainsInHand = new LinkedHashMap<>();

    private final Map<EvictionPolicy.TaintLimit, Long> carriers = new HashMap<>();

    Pace(Progress progress, Fleet fleet, Instant now) {
        this.progress = progress;
        this.spec = progress.drain().spec();
        this.now = now;
        maxUnavailable = progress.maxUnavailable();
        stopped = whyStopped();
        OutOfService rule = new OutOfService(progress.drain(), now);
        progress.members().forEach(member -> {
            Node node = member.host().node();
            if (member.part().state().inHand()) {
                take(node);
            } else if (rule.isOut(node) || rule.isSoaking(member.part())) {
                out.add(node.name());
                if (member.part().wasWorkedOn()
                        && rule.newTrouble(node, member.part()).isPresent()) {
                    cameBackWorse.add(node.name());
                } else if (rule.isSoaking(member.part())) {
                    soaking.add(node.name());
                }
            }
            if (spec.letFinishSeconds() > 0 && member.part().state() == DrainPart.State.Waiting) {
                (member.host().usage().grouped() > 0 ? withGroup : withoutGroup).add(node.name());
            }
        });
        progress.bystanders().stream().map(Host::node).filter(rule::isOut).forEach(node -> out.add(node.name()));
        DrainHolds.limitsOf(spec, fleet)
                .forEach(limit ->
                        carriers.put(limit, fleet.nodes().filter(limit::counts).count()));
    }

    /** The Waiting nodes, cheapest first: those that are out anyway, and then those with the fewest pods. */
    List<Node> waiting() {
        return progress.in(DrainPart.State.Waiting).stream()
                .map(Progress.Member::host)
                .sorted(Comparator.comparing((Host host) -> !out.contains(host.name()))
                        .thenComparing(host -> withGroup.contains(host.name()))
                        .thenComparingInt(host -> host.usage().pods()))
                .map(Host::node)
                .toList();
    }

    /** Why a Waiting node may not be begun; empty if it may. */
    Optional<WaitingFor> objection(Node node) {
        return Optional.ofNullable(stopped)
                .or(() -> whyNot(node).map(Supplier::get).map(WaitingFor::turn));
    }

    boolean allows(Node node) {
        return stopped == null && whyNot(node).isEmpty();
    }

    /** For a Failed node that is to be verified again. It is closed and empty, so no pause or window holds it. */
    boolean hasPlaceFor(Node node) {
        return inHand.size() < maxUnavailable
                && inOtherHand(node).or(() -> inOtherDomain(node)).isEmpty();
    }

    /** Counts a node as in hand. */
    void take(Node node) {
        withoutGroup.remove(node.name());
        inHand.add(node.name());
        out.add(node.name());
        domainsInHand.putIfAbsent(domainOf(spec, node), node.name());
        carriers.replaceAll((limit, count) -> adds(node, limit) ? count + 1 : count);
    }

    /** The words are worked out only for a reader, as a pass asks this of every node. */
    private Optional<Supplier<String>> whyNot(Node node) {
        return inOtherHand(node)
                .or(() -> withheld(node))
                .or(() -> atMaxUnavailable(node))
                .or(() -> inOtherDomain(node))
                .or(() -> atTaintLimit(node))
                .or(() -> behindUngrouped(node));
    }

    private static Optional<Supplier<String>> inOtherHand(Node node) {
        for (DrainPart other : node.drains()) {
            if (other.state().inHand()) {
                return Optional.of(() -> "the drain " + other.drain() + " has it in hand");
            }
        }
        return Optional.empty();
    }

    private static Optional<Supplier<String>> withheld(Node node) {
        return node.awaitsNoExecute()
                ? Optional.of(
                        () -> "it has failed, and node health withholds NoExecute from it; see its noExecuteWithheld")
                : Optional.empty();
    }

    private Optional<Supplier<String>> behindUngrouped(Node node) {
        return withGroup.contains(node.name())
                        && !out.contains(node.name())
                        && !withoutGroup.isEmpty()
                        && !inHand.isEmpty()
                ? Optional.of(
                        () -> "the nodes without a group go first, so that its group has finished ones to land on")
                : Optional.empty();
    }

    /** A node that is out anyway costs the fleet nothing, but a drain that spoils its nodes must still stop. */
    private Optional<Supplier<String>> atMaxUnavailable(Node node) {
        if (!out.contains(node.name())) {
            return out.size() < maxUnavailable
                    ? Optional.empty()
                    : Optional.of(() -> fullWith(soaking.isEmpty() ? "out" : "out or soaking", out));
        }
        if (inHand.size() + cameBackWorse.size() + soaking.size() < maxUnavailable) {
            return Optional.empty();
        }
        return Optional.of(() -> fullWith(
                "in hand" + (soaking.isEmpty() ? "" : " or soaking")
                        + (cameBackWorse.isEmpty() ? "" : ", or came back with a new taint"),
                Stream.of(cameBackWorse, soaking, inHand).flatMap(Set::stream).toList()));
    }

    private String fullWith(String state, Collection<String> nodes) {
        return "maxUnavailable is %d, and these nodes are %s: %s".formatted(maxUnavailable, state, name(nodes));
    }

    static String name(Collection<String> nodes) {
        return nodes.stream().limit(MAX_NAMED).collect(Collectors.joining(", "))
                + (nodes.size() > MAX_NAMED ? " and " + (nodes.size() - MAX_NAMED) + " more" : "");
    }

    private Optional<Supplier<String>> inOtherDomain(Node node) {
        String own = domainOf(spec, node);
        return domainsInHand.entrySet().stream()
                .filter(domain -> !domain.getKey().equals(own))
                .findFirst()
                .map(domain -> () -> lacksDomain(spec, node)
                        ? "it has no label %s, so it is taken alone, and node %s is in hand"
                                .formatted(spec.domainLabel(), domain.getValue())
                        : "%s is in hand, with node %s".formatted(domain.getKey(), domain.getValue()));
    }

    private Optional<Supplier<String>> atTaintLimit(Node node) {
        return carriers.entrySet().stream()
                .filter(entry -> adds(node, entry.getKey())
                        && entry.getValue() >= entry.getKey().maxNodes())
                .findFirst()
                .map(entry -> () -> "the eviction policy allows the key %s on %s"
                        .formatted(spec.key(), Plural.of(entry.getKey().maxNodes(), "node")));
    }

    private @Nullable WaitingFor whyStopped() {
        return switch (progress.phase()) {
            case Halted ->
                WaitingFor.turn("the drain is halted: it has %s, and maxFailed is %d"
                        .formatted(Plural.of(progress.count(DrainPart.State.Failed), "Failed node"), spec.maxFailed()));
            case Paused -> WaitingFor.turn("the drain is paused");
            case Running, Done ->
                progress.drain().status().pausedAt(now).stream()
                        .findFirst()
                        .map(alert -> WaitingFor.turn("the drain is paused by the alert "
                                + requireNonNullElse(alert.reason(), alert.holder())))
                        .orElseGet(() -> spec.openSince(now) != null
                                ? null
                                : new WaitingFor(
                                        WaitingFor.Reason.Window, "the next window opens at " + spec.nextOpening(now)));
        };
    }

    static boolean lacksDomain(DrainSpec spec, Node node) {
        return spec.domainLabel() != null && !node.meta().labels().containsKey(spec.domainLabel());
    }

    static String domainOf(DrainSpec spec, Node node) {
        if (spec.domainLabel() == null) {
            return "";
        }
        return lacksDomain(spec, node)
                ? "the domain of " + node.name() + ", which has no label " + spec.domainLabel() + ","
                : spec.domainLabel() + "=" + node.meta().labels().get(spec.domainLabel());
    }

    private static boolean adds(Node node, EvictionPolicy.TaintLimit limit) {
        return limit.covers(node) && !limit.counts(node);
    }
}
