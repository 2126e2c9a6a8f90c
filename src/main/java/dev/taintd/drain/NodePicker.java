package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.store.draft.Draft;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks the nodes that a drain goes on with: one pass of a {@link NodeSearch}. */
final class NodePicker {

    /**
     * @param begun Waiting nodes, those whose pods have had their time to finish, and those to be verified again
     * @param finished whether every node that the drain's limits allow has been tried
     * @param changesWithTime whether another search could end otherwise although nothing is written
     */
    record Picks(
            List<String> begun, Map<String, NodeSearch.Obstacle> tried, boolean finished, boolean changesWithTime) {}

    /** How long after a step a budget is expected to regain room, as a replacement gets ready. */
    static final Duration BUDGET_PATIENCE = Duration.ofMinutes(1);

    private final Draft draft;
    private final Progress progress;
    private final Supplier<Rehearsal> rehearsal;
    private final Pace pace;
    private final Map<String, NodeSearch.Obstacle> tried;
    private final List<String> begun = new ArrayList<>();

    /** In hand already, and their pods' time to finish is up. */
    private final Set<String> toWeigh = new HashSet<>();

    /** Those first, and then the Waiting ones, cheapest first. */
    private final Map<String, Node> candidates = new LinkedHashMap<>();

    private final Deque<String> queue = new ArrayDeque<>();
    private boolean rehearsed;

    NodePicker(Draft draft, Drain drain, NodeSearch search, Supplier<Rehearsal> rehearsal) {
        this.draft = draft;
        this.progress = new Progress(drain, draft.fleet());
        this.rehearsal = rehearsal;
        this.pace = new Pace(progress, draft.fleet(), draft.now());
        this.tried = new LinkedHashMap<>(search.tried());
        progress.lettingFinish()
                .filter(member -> !drain.spec().weighAt(member.part()).isAfter(draft.now()))
                .forEach(member ->
                        candidates.put(member.host().name(), member.host().node()));
        toWeigh.addAll(candidates.keySet());
        pace.waiting().forEach(node -> candidates.put(node.name(), node));
        queue.addAll(candidates.keySet());
    }

    Picks pick() {
        progress.in(DrainPart.State.Failed).stream()
                .filter(member -> member.part().awaitsRetest()
                        && pace.hasPlaceFor(member.host().node()))
                .limit(draft.limits().nodes())
                .forEach(member -> take(member.host().node()));
        for (Node node = next(); node != null; node = next()) {
            if (begun.size() >= draft.limits().nodes()
                    || (rehearsed && rehearsal.get().isSpent())) {
                return new Picks(begun, tried, false, false);
            }
            if (progress.drain().spec().letFinishSeconds() > 0 && !toWeigh.contains(node.name())) {
                letFinish(node);
            } else {
                tryOut(node);
            }
        }
        return new Picks(
                begun, tried, true, rehearsed && (rehearsal.get().countsReplacements() || expectsBudgetRoom()));
    }

    /** The untried nodes come first, and then the last resorts. */
    private @Nullable Node next() {
        for (String name = queue.poll(); name != null; name = queue.poll()) {
            Node node = candidates.get(name);
            if (node != null && !tried.containsKey(name) && (toWeigh.contains(name) || pace.allows(node))) {
                return node;
            }
        }
        boolean mayChase = mayChaseGroup();
        return tried.entrySet().stream()
                .filter(entry -> entry.getValue() == NodeSearch.Obstacle.LAST_RESORT
                        || (mayChase && entry.getValue() == NodeSearch.Obstacle.CHASES_GROUP))
                .map(entry -> candidates.get(entry.getKey()))
                .filter(node -> node != null && pace.allows(node))
                .findFirst()
                .orElse(null);
    }

    private void tryOut(Node node) {
        rehearsed = true;
        boolean lastResort = tried.containsKey(node.name());
        boolean inHand = toWeigh.contains(node.name());
        Rehearsal.Trial trial = rehearsal.get().tryOut(progress.drain(), node);
        NodeSearch.Obstacle obstacle = switch (trial.verdict()) {
            case FREE -> null;
            case FORCES_BUDGET -> inHand || lastResort ? null : NodeSearch.Obstacle.LAST_RESORT;
            case CHASES_GROUP -> inHand || (lastResort && mayChaseGroup()) ? null : NodeSearch.Obstacle.CHASES_GROUP;
            case BLOCKED ->
                trial.waitingFor().reason() == WaitingFor.Reason.Budget
                        ? NodeSearch.Obstacle.BUDGET
                        : NodeSearch.Obstacle.OTHER;
        };
        if (obstacle == null) {
            rehearsal.get().accept(trial);
            take(node);
            // Its group leaves other nodes too, which now cost less.
            nodesOf(trial.leaving()).forEach(mate -> {
                tried.remove(mate);
                queue.addFirst(mate);
            });
        } else {
            tried.put(node.name(), obstacle);
            nodesOf(trial.homeless())
                    .filter(mate -> !toWeigh.contains(mate))
                    .forEach(mate -> tried.putIfAbsent(mate, NodeSearch.Obstacle.CHASES_GROUP));
        }
    }

    /** Nothing blocks such a node yet. But one whose pods could not leave now may keep its place for ever, so it comes last. */
    private void letFinish(Node node) {
        rehearsed = true;
        if (tried.containsKey(node.name())
                || rehearsal.get().tryOut(progress.drain(), node).verdict() != Rehearsal.Verdict.BLOCKED) {
            take(node);
        } else {
            tried.put(node.name(), NodeSearch.Obstacle.LAST_RESORT);
        }
    }

    private void take(Node node) {
        pace.take(node);
        candidates.remove(node.name());
        tried.remove(node.name());
        begun.add(node.name());
    }

    private Stream<String> nodesOf(List<Pod> pods) {
        return pods.stream()
                .map(pod -> requireNonNull(pod.status().nodeName()))
                .distinct()
                .filter(candidates::containsKey);
    }

    /** Only when no other node is about to give the group finished ones to land on. */
    private boolean mayChaseGroup() {
        return begun.isEmpty() && progress.inHand().findAny().isEmpty() && !expectsBudgetRoom();
    }

    private boolean expectsBudgetRoom() {
        return tried.containsValue(NodeSearch.Obstacle.BUDGET)
                && progress.lastCompletion().plus(BUDGET_PATIENCE).isAfter(draft.now());
    }
}
