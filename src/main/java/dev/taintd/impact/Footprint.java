package dev.taintd.impact;

import static java.util.Objects.requireNonNull;

import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.eviction.NodeEdit;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Effect;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.store.draft.Change;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a command has changed, read off its draft. Every route that can evict is judged by this alone. */
final class Footprint {

    private final Draft draft;
    private final Fleet before;
    private final Map<String, NodeEdit> edits = new LinkedHashMap<>();
    private final List<HoldEdit> holds;

    /** By uid, each changed pod as it was before; empty for a new one. */
    private final Map<String, Optional<Pod>> formerPods = new LinkedHashMap<>();

    private final Set<String> namespaces = new HashSet<>();

    /** @param start taken just before the command */
    Footprint(Draft draft, Draft.Savepoint start) {
        this.draft = draft;
        this.before = start.fleet();
        for (Change change : draft.changesAfter(start.position())) {
            if (change.resource() instanceof Node node) {
                edits.put(
                        node.name(),
                        new NodeEdit(before.node(node.name()).orElseGet(() -> Node.named(node.name())), node));
            } else if (change.resource() instanceof Pod pod) {
                formerPods.putIfAbsent(pod.uid(), Optional.ofNullable((Pod) change.before()));
            }
            Optional.ofNullable(change.resource().meta().namespace()).ifPresent(namespaces::add);
        }
        holds = edits.values().stream()
                .flatMap(edit -> HoldEdit.allOf(edit, draft.now()))
                .toList();
    }

    /** A quick look for the commonest writes: they change only nodes, in no drain, and replace no hold and no threat to a pod. */
    static boolean isHarmless(Draft draft, Draft.Savepoint start) {
        for (Change change : draft.changesAfter(start.position())) {
            if (!(change.resource() instanceof Node node) || !node.drains().isEmpty() || change.isDeletion()) {
                return false;
            }
            if (change.before() instanceof Node former
                    && (node.hasNoExecute()
                            || former.hasNoExecute()
                            || !node.taints().containsAll(former.taints())
                            || !node.devices().equals(former.devices()))) {
                return false;
            }
        }
        return true;
    }

    Draft draft() {
        return draft;
    }

    Fleet before() {
        return before;
    }

    List<String> nodes() {
        return List.copyOf(edits.keySet());
    }

    Optional<NodeEdit> edit(String node) {
        return Optional.ofNullable(edits.get(node));
    }

    /** Pods on these nodes may get a new deadline, or go more surely. */
    List<String> threatenedNodes() {
        return edits.values().stream()
                .filter(NodeEdit::changesThreats)
                .map(edit -> edit.after().name())
                .toList();
    }

    /** The nodes that it has made join a standing drain, each with the name of one such drain. */
    Map<String, String> joinedDrains() {
        Map<String, String> joined = new LinkedHashMap<>();
        edits.forEach((name, edit) -> edit.after().drains().stream()
                .filter(part -> part.state() == DrainPart.State.Waiting
                        && part.repair() != null
                        && !edit.before().drains().contains(part))
                .forEach(part -> joined.putIfAbsent(name, part.drain())));
        return joined;
    }

    /** Those in which it has changed a pod, a budget or a job. The budgets' room may be another there. */
    Set<String> namespaces() {
        return namespaces;
    }

    boolean changesPolicy() {
        return !EvictionPolicy.of(before).equals(EvictionPolicy.of(draft.fleet()));
    }

    /** The terms of every NoExecute hold on the changed nodes. */
    Set<HoldEdit> threats() {
        return holds.stream()
                .filter(hold -> hold.key().taint().effect() == Effect.NoExecute)
                .collect(Collectors.toSet());
    }

    List<HoldEdit> replacements() {
        return holds.stream().filter(HoldEdit::replacesTerms).toList();
    }

    List<Impact.ReplacedHold> replacedHolds() {
        return replacements().stream().map(hold -> hold.formerly(editOf(hold))).toList();
    }

    /** By node, the holds that make a taint last longer, other than by a renewal. */
    Map<String, List<HoldEdit.Key>> prolonging() {
        return holds.stream()
                .filter(hold -> hold.prolongs(editOf(hold)))
                .map(HoldEdit::key)
                .collect(Collectors.groupingBy(HoldEdit.Key::node));
    }

    /** As they are now, without those that it deleted. */
    List<Pod> changedPods() {
        return draft.pods().withUids(List.copyOf(formerPods.keySet()));
    }

    /** The changed pods that existed before, as they were. */
    List<Pod> formerPods() {
        return formerPods.values().stream().flatMap(Optional::stream).toList();
    }

    boolean changes(Pod pod) {
        return formerPods.containsKey(pod.uid());
    }

    /** Empty for a pod that the command made. */
    Optional<Pod> former(Pod pod) {
        Optional<Pod> former = formerPods.get(pod.uid());
        return former == null ? Optional.of(pod) : former;
    }

    private NodeEdit editOf(HoldEdit hold) {
        return requireNonNull(edits.get(hold.key().node()));
    }
}
