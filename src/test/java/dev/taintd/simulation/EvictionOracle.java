package dev.taintd.simulation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Does every pod go when its time is up and no sooner, and is the budget whole? */
final class EvictionOracle {

    private final World world;
    private final Stage stage;
    private final Set<String> met;

    /** By a pod that was preempted past its budget, the pods that could have gone in its place. */
    private final Map<String, List<String>> substitutes = new HashMap<>();

    EvictionOracle(World world, Stage stage, Set<String> met) {
        this.stage = stage;
        this.world = world;
        this.met = met;
    }

    /** Before the world hears of it. */
    void evicted(SeenPod pod) {
        SeenPod was = world.pod(pod.name());
        String reason = pod.json().at("/disruption/reason").asString();
        met.add(reason);
        if (reason.equals("DeletionByTaintManager")) {
            mayGo(was);
        } else if (reason.equals("PreemptionByScheduler") && world.budgetProtects(was) && was.isReady()) {
            met.add("preempted past a budget");
            substitutes.put(
                    pod.name(),
                    world.pods()
                            .filter(other ->
                                    other.app().equals("batch") && other.isBound() && canMakeRoom(other.node()))
                            .map(SeenPod::name)
                            .toList());
        }
    }

    /** Before the world hears of it. To hand a pod over to its source is to evict it. */
    void mirrored(SeenPod pod, boolean byItsSource) {
        SeenPod was = world.pod(pod.name());
        if (pod.isHandedOver() && !was.isHandedOver()) {
            mayGo(was);
        }
        boolean ends = was != null && (was.isBound() != pod.isBound() || was.isStopping() != pod.isStopping());
        Broken.unless(byItsSource || !ends, "only its source ends a mirrored pod", pod);
    }

    private void mayGo(SeenPod pod) {
        Broken.unless(!world.isPaused(), "no taint evicts under the pause", pod);
        Broken.unless(!expiredFor(pod, hold -> 0L).isEmpty(), "nobody goes early", pod);
        if (world.budgetProtects(pod)) {
            Broken.unless(!expiredFor(pod, SeenHold::patience).isEmpty(), "a budget is whole", pod);
        }
    }

    /** After all the events of a step, as a group's other victims may come later. */
    void checkPreemptions() {
        substitutes.forEach((victim, others) -> Broken.unless(
                others.stream().map(world::pod).noneMatch(other -> other != null && other.isBound()),
                "a preemptor spares a budget if it can",
                victim + " went in place of one of " + others));
        substitutes.clear();
    }

    /** When the jobs are at rest. */
    void settled() {
        // Node health starts its clock somewhere in the time that the node has been failing.
        List<SeenPod> overdue = world.pods()
                .filter(pod ->
                        pod.isBound() && expiredFor(pod, hold -> 0L).stream().anyMatch(hold -> !hold.isOfNodeHealth()))
                .toList();
        if (!overdue.isEmpty()) {
            Map<String, String> shown = stage.get("/v1/evictions")
                    .path("items")
                    .valueStream()
                    .collect(Collectors.toMap(
                            pod -> pod.path("name").asString(),
                            pod -> pod.path("heldBy").asString("")));
            overdue.forEach(pod -> overdue(pod, shown));
        }
    }

    /** @param shown by pod, what taintd says that holds it */
    private void overdue(SeenPod pod, Map<String, String> shown) {
        String heldBy = shown.getOrDefault(pod.name(), "");
        met.add("held by " + heldBy);
        Broken.unless(
                world.isPaused()
                        ? heldBy.equals("Paused")
                        : (heldBy.equals("Budget") && world.budgetProtects(pod))
                                || (heldBy.equals("Source") && pod.isMirrored()),
                "a pod stays past its time only for a true reason",
                "heldBy is '" + heldBy + "' for " + pod);
    }

    /** The holds under which its grace, and this much more, is over. */
    private List<SeenHold> expiredFor(SeenPod pod, ToLongFunction<SeenHold> more) {
        return world.holdsInForce(pod.node())
                .filter(hold -> hold.evicts() && !(hold.isOfADrain() && pod.isDaemon()))
                .filter(hold -> Math.max(pod.boundAt(), world.inForceSince(pod.node(), hold))
                                + pod.grace(hold.key())
                                + more.applyAsLong(hold)
                        <= world.now())
                .toList();
    }

    /** One pod less would leave room there that nobody has been promised. */
    private boolean canMakeRoom(String node) {
        return world.isOpen(node)
                && world.podsOn(node).filter(pod -> !pod.isDaemon()).count() <= Author.PODS_PER_NODE
                && world.pods()
                        .noneMatch(pod -> pod.json()
                                .path("nominatedNodeName")
                                .asString("")
                                .equals(node));
    }
}
