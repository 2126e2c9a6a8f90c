package dev.taintd.faults;

import dev.taintd.faults.History.Event;
import dev.taintd.faults.Violation.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Rebuilds the fleet from the feed alone, and judges each event by the state before it. It works deadlines out for
 * itself, and takes no {@code evictAt} on trust.
 */
final class Replay {

    private final Map<String, State> states = new HashMap<>();
    private final Map<String, Map<String, Instant>> taintedSince = new HashMap<>();
    private final Map<String, Integer> usedCpu = new HashMap<>();
    private final Map<String, Instant> boundAt = new HashMap<>();
    private final Set<String> evicted = new HashSet<>();
    private final Set<String> inHand = new HashSet<>();
    private final List<Violation> violations = new ArrayList<>();

    /** @param feed must end when no pod is counting down */
    Replay(List<Event> feed) {
        for (Event event : feed) {
            if (event.state() instanceof State.Notice step) {
                drainStepped(event, step.name());
                continue;
            }
            State before = states.put(event.state().name(), event.state());
            if (event.state() instanceof State.Node node) {
                nodeChanged(event, node);
            } else if (event.state() instanceof State.Pod pod) {
                podChanged(event, (State.Pod) before, pod);
            }
        }
        for (State state : states.values()) {
            if (state instanceof State.Pod pod
                    && pod.bound()
                    && !taints(pod.node()).isEmpty()) {
                report(Kind.NEVER_EVICTED, pod + " stays in spite of " + taints(pod.node()));
            }
        }
    }

    Set<State> states() {
        return Set.copyOf(states.values());
    }

    List<Violation> violations() {
        return violations;
    }

    private void nodeChanged(Event event, State.Node node) {
        Map<String, Instant> taints = taints(node.name());
        taints.keySet().removeAll(event.removed());
        event.added().forEach(key -> taints.put(key, event.time()));
        if (!taints.keySet().equals(node.taints())) {
            report(Kind.LOST_WRITE, event + " does not build on the node's previous event");
            taints.keySet().retainAll(node.taints());
            node.taints().forEach(key -> taints.putIfAbsent(key, event.time()));
        }
    }

    private void drainStepped(Event event, String node) {
        boolean wrong = switch (event.type()) {
            case "drain.node-draining" -> !inHand.add(node) || inHand.size() > RollingDrain.MAX_UNAVAILABLE;
            case "drain.node-drained" ->
                states.values().stream()
                        .anyMatch(state -> state instanceof State.Pod pod
                                && pod.bound()
                                && pod.node().equals(node));
            case "drain.node-done" -> !inHand.remove(node);
            default -> false;
        };
        if (wrong) {
            report(Kind.WRONG_DRAIN_STEP, event + " with " + inHand + " in hand");
        }
    }

    private void podChanged(Event event, State.Pod before, State.Pod pod) {
        if (before != null && before.bound()) {
            usedCpu.merge(before.node(), -before.cpu(), Integer::sum);
        }
        if (pod.bound()) {
            boundAt.putIfAbsent(pod.name(), event.time());
            int used = usedCpu.merge(pod.node(), pod.cpu(), Integer::sum);
            if (!(states.get(pod.node()) instanceof State.Node node) || used > node.cpu()) {
                report(Kind.OVERFILLED, event + " takes its node to " + used + " cpu");
            }
        }
        if (event.type().equals("pod.evicted")) {
            judgeEviction(event, pod);
        }
    }

    private void judgeEviction(Event event, State.Pod pod) {
        Instant tainted = taints(pod.node()).get(pod.evictedFor());
        if (!evicted.add(pod.name())) {
            report(Kind.EVICTED_TWICE, event.toString());
        } else if (tainted == null) {
            report(Kind.EVICTED_WITHOUT_TAINT, event.toString());
        } else {
            Instant bound = boundAt.getOrDefault(pod.name(), event.time());
            Instant deadline = (bound.isAfter(tainted) ? bound : tainted).plusSeconds(pod.graceSeconds());
            if (event.time().isBefore(deadline)) {
                report(Kind.EVICTED_EARLY, event + " comes before " + deadline);
            }
        }
    }

    private Map<String, Instant> taints(String node) {
        return taintedSince.computeIfAbsent(node, absent -> new HashMap<>());
    }

    private void report(Kind kind, String detail) {
        violations.add(new Violation(kind, detail));
    }
}
