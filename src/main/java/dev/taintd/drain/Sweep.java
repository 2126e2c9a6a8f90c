package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.store.draft.Draft;
import java.time.Duration;
import java.time.Instant;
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

/** One look at all the nodes of a drain that could take a step. It goes on over several passes if they are many. */
final class Sweep {

    /** @param ready the nodes in hand that can take their next step */
    record Plan(List<String> ready, List<String> begun) {
        boolean isEmpty() {
            return ready.isEmpty() && begun.isEmpty();
        }
    }

    private static final int MAX_STEPS = 200;

    /** How long after a step a budget is expected to regain room, as a replacement gets ready. */
    private static final Duration BUDGET_PATIENCE = Duration.ofMinutes(1);

    private final Set<String> seen = new HashSet<>();

    /** Nodes that are taken only when no better one can be. */
    private final Deque<String> lastResorts = new ArrayDeque<>();

    private boolean anyWaitsForBudget;
    private boolean finished;

    boolean isFinished() {
        return finished;
    }

    Plan plan(Draft draft, Drain drain, Supplier<Rehearsal> rehearsal) {
        Progress progress = new Progress(drain, draft.fleet());
        List<String> ready = new ArrayList<>();
        for (Progress.Member member : progress.inHand().toList()) {
            if (seen.add(member.host().name())
                    && DrainSteps.next(draft, drain, member.host().node()) != null) {
                ready.add(member.host().name());
            }
            if (ready.size() == MAX_STEPS || (draft.isLarge() && !seen.containsAll(names(progress.inHand())))) {
                break;
            }
        }
        // A step may halt the drain or free a place, so nodes are begun in a pass of their own.
        return ready.isEmpty() && seen.containsAll(names(progress.inHand()))
                ? new Plan(List.of(), pick(draft, progress, rehearsal))
                : new Plan(ready, List.of());
    }

    private List<String> pick(Draft draft, Progress progress, Supplier<Rehearsal> rehearsal) {
        Pace pace = new Pace(progress, draft.fleet(), draft.now());
        Map<String, Node> waiting = new LinkedHashMap<>();
        pace.waiting().forEach(node -> waiting.put(node.name(), node));
        Deque<String> queue = new ArrayDeque<>(waiting.keySet());
        List<String> begun = new ArrayList<>();
        while (!queue.isEmpty() || !lastResorts.isEmpty()) {
            boolean lastResort = queue.isEmpty();
            Node node = waiting.get((lastResort ? lastResorts : queue).remove());
            if (node == null || !pace.allows(node) || !(seen.add(node.name()) || lastResort)) {
                continue;
            }
            Rehearsal.Trial trial = rehearsal.get().tryOut(progress.drain(), node);
            if (trial.verdict() == Rehearsal.Verdict.FREE
                    || (lastResort && mustDo(trial, progress, !begun.isEmpty(), draft.now()))) {
                rehearsal.get().accept(trial);
                pace.take(node);
                waiting.remove(node.name());
                begun.add(node.name());
                // Its group leaves other nodes too, which now cost less.
                trial.leaving().stream()
                        .map(pod -> requireNonNull(pod.status().nodeName()))
                        .distinct()
                        .filter(waiting::containsKey)
                        .forEach(mate -> {
                            seen.remove(mate);
                            queue.addFirst(mate);
                        });
            } else if (trial.verdict() == Rehearsal.Verdict.BLOCKED) {
                anyWaitsForBudget |= trial.waitingFor().reason() == WaitingFor.Reason.Budget;
            } else if (!lastResort) {
                lastResorts.add(node.name());
            }
            if (begun.size() == MAX_STEPS || rehearsal.get().isSpent()) {
                return begun;
            }
        }
        finished = true;
        return begun;
    }

    /** A group is chased only when no other node is about to give it finished ones to land on. */
    private boolean mustDo(Rehearsal.Trial trial, Progress progress, boolean anyBegun, Instant now) {
        boolean othersAdvance = anyBegun
                || progress.count(DrainPart.State.Draining) + progress.count(DrainPart.State.Drained) > 0
                || (anyWaitsForBudget
                        && progress.count(DrainPart.State.Done) > 0
                        && progress.lastStep().plus(BUDGET_PATIENCE).isAfter(now));
        return trial.verdict() == Rehearsal.Verdict.FORCES_BUDGET
                || (trial.verdict() == Rehearsal.Verdict.CHASES_GROUP && !othersAdvance);
    }

    private static List<String> names(Stream<Progress.Member> members) {
        return members.map(member -> member.host().name()).toList();
    }
}
