package dev.taintd.simulation;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Is no fault missed, does each attempt have one test, and does no node open without passing it? */
final class RepairOracle {

    private final World world;
    private final Set<String> met;

    /** The nodes on which a test has passed since their last step. */
    private final Set<String> passed = new HashSet<>();

    /** Those that have got a fault in the events since the last check. */
    private final Set<String> faulted = new HashSet<>();

    RepairOracle(World world, Set<String> met) {
        this.world = world;
        this.met = met;
    }

    /** Before the world hears of it. */
    void see(String type, String subject, JsonNode data) {
        if (type.equals("pod.finished") && data.at("/pod/exitCode").asInt(1) == 0) {
            passed.add(data.at("/pod/nodeName").asString());
        } else if (type.equals("node.updated")
                && data.path("added").findValuesAsString("key").contains(Author.ALERT_KEY)) {
            faulted.add(subject);
        } else if (type.startsWith("drain.node-")
                && world.drain(data.path("drain").asString()) != null) {
            stepped(
                    world.drain(data.path("drain").asString()),
                    data.path("node").asString(),
                    type.replace("drain.node-", ""));
        }
    }

    /** After all the events of a step. */
    void check() {
        for (World.SeenDrain drain : world.drains()) {
            Broken.unless(
                    drain.inHand().size() <= drain.maxUnavailable(), "no more than maxUnavailable are in hand", drain);
            Broken.unless(
                    !drain.json().has("trigger") || Collections.disjoint(faulted, drain.in("done")),
                    "no fault is missed",
                    faulted);
        }
        faulted.clear();
        for (String node : world.nodes()) {
            long tests =
                    world.podsOn(node).filter(pod -> pod.app().equals("test")).count();
            long attempts = world.drains().stream()
                    .filter(drain -> drain.in("verifying").contains(node))
                    .count();
            Broken.unless(tests <= attempts, "each attempt has one test", node + " has " + tests);
        }
    }

    private void stepped(World.SeenDrain drain, String node, String state) {
        met.add("a node is " + state);
        if (state.equals("verifying")) {
            passed.remove(node);
            Broken.unless(
                    world.podsOn(node).anyMatch(pod -> pod.app().equals("test")),
                    "each attempt has one test",
                    node + " has none");
        }
        boolean workedOn = drain.in("drained", "verifying", "failed").contains(node)
                && !world.node(node).isMissingNode();
        Broken.unless(
                !state.equals("done")
                        || !workedOn
                        || !drain.json().has("verify")
                        || (passed.contains(node) && drain.in("verifying").contains(node)),
                "no node opens unverified",
                node);
    }
}
