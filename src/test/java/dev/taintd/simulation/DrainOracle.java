package dev.taintd.simulation;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Was the fleet kept, is Drained empty, and does every node that waits name a true reason? */
record DrainOracle(World world, Stage stage, Set<String> met) {

    /** Before the world hears of it. */
    void draining(World.SeenDrain drain, String node) {
        if (drain.in("waiting").contains(node)) {
            begun(drain, node);
        } else {
            met.add("Draining again");
        }
    }

    void checkDrainedNodes() {
        for (World.SeenDrain drain : world.drains()) {
            for (String node : drain.in("drained")) {
                List<SeenPod> left = leavers(drain, node);
                Broken.unless(left.isEmpty(), "Drained is empty", left);
                met.add(world.podsOn(node).anyMatch(SeenPod::isDaemon) ? "Drained with a daemon" : "Drained");
            }
        }
    }

    /** When the jobs are at rest. */
    void settled() {
        for (World.SeenDrain drain : world.drains()) {
            if (!drain.in("waiting", "draining").isEmpty()) {
                stage.get("/v1/drains/" + drain.name() + "/nodes?state=Waiting,Draining")
                        .path("items")
                        .forEach(entry -> Broken.unless(
                                isTrue(drain, entry),
                                "a node waits only for a true reason",
                                drain.name() + " " + entry));
            }
        }
    }

    private void begun(World.SeenDrain drain, String node) {
        String what = drain.name() + " began " + node;
        Set<String> inHand = drain.inHand();
        inHand.add(node);
        Broken.unless(
                inHand.size() <= drain.maxUnavailable(),
                "no more than maxUnavailable are in hand",
                what + ": " + inHand);
        Broken.unless(
                world.drains().stream().noneMatch(any -> any.inHand().contains(node)),
                "one drain has a node in hand",
                what);
        Broken.unless(
                inHand.stream().map(one -> domain(drain, one)).distinct().count() == 1,
                "one domain is in hand",
                what + ": " + inHand);
        Broken.unless(!isSparedByItsZone(node), "the zones' brakes bind drains", what);
        Broken.unless(!drain.isPaused(), "a paused drain begins no node", what);

        boolean served = world.holdsInForce(node)
                .noneMatch(hold -> hold.closes() && !hold.key().equals(drain.name()));
        met.add(served ? "begun in service" : "begun while closed");
        Set<String> lost = lost(drain);
        lost.addAll(drain.soakingAt(world.now()));
        Broken.unless(
                !served || lost.size() <= drain.maxUnavailable(),
                "the fleet is kept",
                what + ", so " + lost + " take no pods");
    }

    /** The drain's nodes that take no pods, but for those that a person had closed before it began. */
    private Set<String> lost(World.SeenDrain drain) {
        return drain.nodes().stream()
                .filter(node -> world.holdsInForce(node)
                        .anyMatch(hold -> hold.closes()
                                && (hold.isOfADrain()
                                        || hold.isOfNodeHealth()
                                        || hold.key().equals(Author.ALERT_KEY)
                                        || world.inForceSince(node, hold) > drain.began())))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private boolean isSparedByItsZone(String node) {
        return List.of("NotReady", "Unreachable")
                        .contains(world.node(node).at("/conditions/state").asString(""))
                && world.holdsInForce(node).noneMatch(hold -> hold.isOfNodeHealth() && hold.evicts());
    }

    private String domain(World.SeenDrain drain, String node) {
        return drain.json().has("domainLabel")
                ? world.node(node)
                        .path("labels")
                        .path(drain.json().path("domainLabel").asString())
                        .asString(node)
                : "";
    }

    private boolean isTrue(World.SeenDrain drain, JsonNode entry) {
        String node = entry.path("name").asString();
        String reason = entry.at("/waitingFor/reason").asString("");
        List<SeenPod> leavers = leavers(drain, node);
        met.add("waits for " + reason);
        return switch (reason) {
            case "Pods" -> !leavers.isEmpty();
            case "Room" ->
                !drain.json().path("allowStranded").asBoolean()
                        && (entry.at("/waitingFor/detail").asString().startsWith("its room is kept")
                                ? arePodsOnTheMove()
                                : !leavers.isEmpty());
            case "Budget" -> world.hasBudget() && leavers.stream().anyMatch(SeenPod::isWeb);
            case "Window" -> !drain.json().path("windows").isEmpty() && world.now() / 60 % 2 == 1;
            case "Turn" ->
                !lost(drain).isEmpty()
                        || !drain.soakingAt(world.now()).isEmpty()
                        || drain.isPaused()
                        || isSparedByItsZone(node);
            default -> false;
        };
    }

    private boolean arePodsOnTheMove() {
        return world.drains().stream()
                .anyMatch(drain -> drain.in("draining", "failed").stream()
                        .anyMatch(node -> !leavers(drain, node).isEmpty()));
    }

    private List<SeenPod> leavers(World.SeenDrain drain, String node) {
        return world.podsOn(node).filter(pod -> pod.mustLeaveFor(drain.name())).toList();
    }
}
