package dev.taintd.kubernetes.connector;

import dev.taintd.access.Caller;
import dev.taintd.drain.MirroredDrains;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Lets a node become Drained once the cluster itself shows it closed and empty. It trusts no watch for that. */
final class DrainWitness {

    /** A pod that the scheduler chose the node for just before it was closed has been bound by then. */
    private static final Duration SETTLING = Duration.ofSeconds(2);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);

    private final Connector.Parts parts;
    private final ClusterView view;
    private final ChangeQueue changes;

    /** For each Draining node that is closed, the {@link System#nanoTime} of its next look. */
    private final Map<String, Long> nextLooks = new HashMap<>();

    DrainWitness(Connector.Parts parts, ClusterView view, ChangeQueue changes) {
        this.parts = parts;
        this.view = view;
        this.changes = changes;
    }

    /** @param blocked the nodes with an object that has no current copy */
    void step(Store.View stored, Set<String> blocked, BooleanSupplier hasTime) {
        blocked.stream()
                .filter(name -> stored.fleet()
                        .node(name)
                        .filter(node -> isIn(DrainPart.State.Drained, node))
                        .isPresent())
                .limit(parts.limits().nodes())
                .forEach(name -> write(name, parts.drains()::retract));
        Set<String> closed = stored.fleet()
                .nodes()
                .filter(node -> isIn(DrainPart.State.Draining, node) && !blocked.contains(node.name()))
                .filter(node -> isClosed(view.realNodes().get(node.name()), node, stored.now()))
                .map(Node::name)
                .collect(Collectors.toSet());
        long now = System.nanoTime();
        nextLooks.keySet().retainAll(closed);
        closed.forEach(name -> nextLooks.putIfAbsent(name, now + SETTLING.toNanos()));
        List<String> due = nextLooks.entrySet().stream()
                .filter(look -> now - look.getValue() >= 0)
                .sorted(Comparator.comparingLong(look -> look.getValue() - now))
                .map(Map.Entry::getKey)
                .toList();
        for (String name : due) {
            nextLooks.put(name, now + BETWEEN_LOOKS.toNanos());
            look(name);
            if (!hasTime.getAsBoolean()) {
                return;
            }
        }
    }

    private void look(String name) {
        if (!parts.store()
                .read(
                        Caller.SYSTEM,
                        draft -> draft.fleet()
                                .node(name)
                                .filter(node -> MirroredDrains.awaitsConfirmation(draft, node))
                                .isPresent())) {
            return;
        }
        RealNode real = parts.client()
                .node(name)
                .map(object -> RealNode.of(object, null))
                .orElse(null);
        List<JsonNode> running = parts.client().podsOn(name).stream()
                .filter(pod -> !ClusterView.hasEnded(pod))
                .toList();
        write(name, (draft, node) -> {
            Set<String> copied =
                    draft.pods().onNode(name).stream().map(Pod::uid).collect(Collectors.toSet());
            List<JsonNode> missing = running.stream()
                    .filter(pod -> !copied.contains(pod.at("/metadata/uid").stringValue("")))
                    .toList();
            missing.forEach(pod -> changes.add(ObjectKey.pod(new Ref(
                    pod.at("/metadata/namespace").stringValue(""),
                    pod.at("/metadata/name").stringValue("")))));
            if (missing.isEmpty() && isClosed(real, node, draft.now())) {
                parts.drains().confirm(draft, node);
            }
        });
    }

    private void write(String name, BiConsumer<Draft, Node> command) {
        parts.store().writeAlone(draft -> {
            if (parts.lease().isStillHeld()) {
                draft.fleet().node(name).ifPresent(node -> command.accept(draft, node));
            }
            return name;
        });
    }

    private static boolean isClosed(@Nullable RealNode real, Node node, Instant now) {
        return real != null && node.mirrored() && real.isClosedBy(Mark.wantedOn(node, now));
    }

    private static boolean isIn(DrainPart.State state, Node node) {
        return node.drains().stream().anyMatch(part -> part.state() == state);
    }
}
