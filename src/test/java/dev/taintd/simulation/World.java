package dev.taintd.simulation;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What a reader of the feed knows. The oracles judge by this, and use none of the product's code. */
final class World {

    /** @param states by node, for those that are no longer Waiting */
    record SeenDrain(
            String name,
            JsonNode json,
            int began,
            Set<String> nodes,
            Map<String, String> states,
            Map<String, Integer> since) {

        Set<String> in(String... wanted) {
            return nodes.stream()
                    .filter(node -> List.of(wanted)
                            .contains(states.getOrDefault(node, json.has("trigger") ? "done" : "waiting")))
                    .collect(Collectors.toCollection(TreeSet::new));
        }

        Set<String> inHand() {
            return in("draining", "drained", "verifying");
        }

        /** Only a node that was emptied has been worked on, and so has a time from which it soaks. */
        void step(String node, String state, int now) {
            boolean skipped = state.equals("done") && in("waiting", "draining").contains(node);
            since.compute(node, (same, earlier) -> skipped ? null : Integer.valueOf(now));
            states.put(node, state);
        }

        Set<String> soakingAt(int now) {
            return in("done").stream()
                    .filter(node -> since.containsKey(node)
                            && since.get(node) + json.path("soakSeconds").asInt() > now)
                    .collect(Collectors.toSet());
        }

        boolean isPaused() {
            return json.path("paused").asBoolean() || json.has("pausedBy");
        }

        boolean isOver() {
            return json.has("trigger")
                    ? in("waiting").isEmpty() && inHand().isEmpty()
                    : json.path("phase").asString().equals("Done");
        }

        int maxUnavailable() {
            return json.path("maxUnavailable").asInt();
        }
    }

    private final Map<String, JsonNode> nodes = new TreeMap<>();
    private final Map<String, SeenPod> pods = new LinkedHashMap<>();
    private final Map<String, SeenDrain> drains = new TreeMap<>();
    private final Set<String> rules = new TreeSet<>();

    /** By node and taint, since when it has been in force without a break. */
    private final Map<String, Map<String, Integer>> inForceSince = new HashMap<>();

    private int now;
    private boolean paused;

    /** 0 without a budget. */
    private int minAvailable;

    void moveTo(int second) {
        now = second;
        nodes.keySet().forEach(this::noteTaints);
    }

    /** @param type without the prefix that all have */
    void apply(String type, String subject, JsonNode data) {
        boolean deleted = type.endsWith(".deleted");
        if (type.startsWith("drain.node-")) {
            Optional.ofNullable(drains.get(data.path("drain").asString()))
                    .ifPresent(drain -> drain.step(data.path("node").asString(), type.replace("drain.node-", ""), now));
        } else if (data.has("pod")) {
            SeenPod pod = new SeenPod(data.path("pod"));
            pods.compute(
                    pod.name(),
                    (name, old) -> !deleted && (pod.isBound() || pod.isPending() || pod.isStopping()) ? pod : null);
        } else if (data.has("node")) {
            nodes.compute(subject, (name, old) -> deleted ? null : data.path("node"));
            noteTaints(subject);
        } else if (data.has("drain")) {
            drains.compute(subject, (name, old) -> deleted ? null : seen(name, data.path("drain"), old));
        } else if (data.has("disruptionBudget")) {
            minAvailable =
                    deleted ? 0 : data.at("/disruptionBudget/minAvailable").asInt();
        } else if (data.has("evictionPolicy")) {
            paused = data.at("/evictionPolicy/paused").asBoolean();
        } else if (data.has("nodeTaintRule") && !rules.add(subject) && deleted) {
            rules.remove(subject);
        }
    }

    int now() {
        return now;
    }

    boolean isPaused() {
        return paused;
    }

    List<String> nodes() {
        return List.copyOf(nodes.keySet());
    }

    JsonNode node(String name) {
        return nodes.getOrDefault(name, MissingNode.getInstance());
    }

    /** The pending, bound and stopping ones. */
    Stream<SeenPod> pods() {
        return pods.values().stream();
    }

    Stream<SeenPod> podsOn(String node) {
        return pods().filter(pod -> pod.node().equals(node));
    }

    SeenPod pod(String name) {
        return pods.get(name);
    }

    List<SeenDrain> drains() {
        return List.copyOf(drains.values());
    }

    SeenDrain drain(String name) {
        return drains.get(name);
    }

    List<String> rules() {
        return List.copyOf(rules);
    }

    Stream<SeenHold> holdsInForce(String node) {
        return SeenHold.allOn(node(node)).filter(hold -> hold.isInForceAt(now));
    }

    int inForceSince(String node, SeenHold hold) {
        return inForceSince.get(node).get(clockOf(hold));
    }

    boolean isOpen(String node) {
        return holdsInForce(node).noneMatch(SeenHold::closes);
    }

    boolean hasBudget() {
        return minAvailable > 0;
    }

    /** How many more healthy pods the budget can spare. It is negative once the budget is broken. */
    long budgetRoom() {
        return pods().filter(pod -> pod.isWeb() && pod.isBound() && pod.isReady() && !pod.isHandedOver())
                        .count()
                - minAvailable;
    }

    boolean budgetProtects(SeenPod pod) {
        return hasBudget() && pod.isWeb() && budgetRoom() < (pod.isReady() ? 1 : 0);
    }

    private SeenDrain seen(String name, JsonNode json, SeenDrain old) {
        Set<String> members =
                json.path("nodeNames").valueStream().map(JsonNode::asString).collect(Collectors.toSet());
        return old == null
                ? new SeenDrain(name, json, now, members, new HashMap<>(), new HashMap<>())
                : new SeenDrain(name, json, old.began(), old.nodes(), old.states(), old.since());
    }

    private void noteTaints(String node) {
        Map<String, Integer> before = inForceSince.getOrDefault(node, Map.of());
        inForceSince.put(
                node,
                holdsInForce(node)
                        .map(World::clockOf)
                        .distinct()
                        .collect(Collectors.toMap(clock -> clock, clock -> before.getOrDefault(clock, now))));
    }

    /** A node that goes from not ready to unreachable has been failing all along. */
    private static String clockOf(SeenHold hold) {
        return hold.isOfNodeHealth() ? "health" : hold.taint();
    }
}
