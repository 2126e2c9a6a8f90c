package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.store.draft.Draft;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Picks the Waiting nodes that a drain begins next: one pass of a {@link NodeSearch}. */
final class NodePicker {

    /**
     * @param finished whether every node that the drain's limits allow has been tried
     * @param changesWithTime whether another search could end otherwise although nothing is written
     */
    record Picks(
            List<String> begun, Map<String, NodeSearch.Obstacle> tried, boolean finished, boolean changesWithTime) {}

    /** How long after a step a budget is expected to regain room, as a replacement gets ready. */
    private static final Duration BUDGET_PATIENCE = Duration.ofMinutes(1);

    private final Draft draft;
    private final Progress progress;
    private final Supplier<Rehearsal> rehearsal;
    private final Pace pace;
    private final Map<String, NodeSearch.Obstacle> tried;
    private final List<String> begun = new ArrayList<>();

    /** Cheapest first. */
    private final Map<String, Node> waiting = new LinkedHashMap<>();

    private final Deque<String> queue = new ArrayDeque<>();

    NodePicker(Draft draft, Drain drain, NodeSearch search, Supplier<Rehearsal> rehearsal) {
        this.draft = draft;
        this.progress = new Progress(drain, draft.fleet());
        this.rehearsal = rehearsal;
        this.pace = new Pace(progress, draft.fleet(), draft.now());
        this.tried = new LinkedHashMap<>(search.tried());
        pace.waiting().forEach(node -> waiting.put(node.name(), node));
        queue.addAll(waiting.keySet());
    }

    Picks pick() {
        boolean rehearsed = false;
        for (Node node = next(); node != null; node = next()) {
            if (rehearsed
                    && (begun.size() >= draft.limits().nodes()
                            || rehearsal.get().isSpent())) {
                return new Picks(begun, tried, false, false);
            }
            tryOut(node);
            rehearsed = true;
        }
        return new Picks(
                begun, tried, true, rehearsed && (rehearsal.get().countsReplacements() || expectsBudgetRoom()));
    }

    /** The untried nodes come first, and then the last resorts. */
    private @Nullable Node next() {
        for (String name = queue.poll(); name != null; name = queue.poll()) {
            Node node = waiting.get(name);
            if (node != null && !tried.containsKey(name) && pace.allows(node)) {
                return node;
            }
        }
        return tried.entrySet().stream()
                .filter(entry -> entry.getValue() == NodeSearch.Obstacle.LAST_RESORT)
                .map(entry -> waiting.get(entry.getKey()))
                .filter(node -> node != null && pace.allows(node))
                .findFirst()
                .orElse(null);
    }

    private void tryOut(Node node) {
        boolean lastResort = tried.containsKey(node.name());
        Rehearsal.Trial trial = rehearsal.get().tryOut(progress.drain(), node);
        if (trial.verdict() == Rehearsal.Verdict.FREE || (lastResort && isAcceptableAsLastResort(trial))) {
            begin(node, trial);
        } else if (trial.waitingFor().reason() == WaitingFor.Reason.Budget
                && trial.verdict() == Rehearsal.Verdict.BLOCKED) {
            tried.put(node.name(), NodeSearch.Obstacle.BUDGET);
        } else {
            tried.put(
                    node.name(),
                    lastResort || trial.verdict() == Rehearsal.Verdict.BLOCKED
                            ? NodeSearch.Obstacle.OTHER
                            : NodeSearch.Obstacle.LAST_RESORT);
        }
    }

    private void begin(Node node, Rehearsal.Trial trial) {
        rehearsal.get().accept(trial);
        pace.take(node);
        waiting.remove(node.name());
        tried.remove(node.name());
        begun.add(node.name());
        // Its group leaves other nodes too, which now cost less.
        trial.leaving().stream()
                .map(pod -> requireNonNull(pod.status().nodeName()))
                .distinct()
                .filter(waiting::containsKey)
                .forEach(mate -> {
                    tried.remove(mate);
                    queue.addFirst(mate);
                });
    }

    /** A group is chased only when no other node is about to give it finished ones to land on. */
    private boolean isAcceptableAsLastResort(Rehearsal.Trial trial) {
        boolean othersAdvance = !begun.isEmpty() || progress.inHand().findAny().isPresent() || expectsBudgetRoom();
        return trial.verdict() == Rehearsal.Verdict.FORCES_BUDGET
                || (trial.verdict() == Rehearsal.Verdict.CHASES_GROUP && !othersAdvance);
    }

    private boolean expectsBudgetRoom() {
        return tried.containsValue(NodeSearch.Obstacle.BUDGET)
                && progress.count(DrainPart.State.Done) > 0
                && progress.lastStep().plus(BUDGET_PATIENCE).isAfter(draft.now());
    }
}
