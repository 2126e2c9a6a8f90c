package dev.taintd.simulation;

import java.util.ArrayList;
import java.util.List;

/** What operators and the platform do at the end of a story, so that nothing stands in a drain's way. */
record Recovery(World world) {

    List<Step.Call> endTroubles() {
        List<Step.Call> calls = new ArrayList<>();
        if (!isOver()) {
            calls.add(Calls.pause(false));
            calls.add(Calls.deleteBudget());
            calls.add(Calls.importPods(List.of()));
            world.rules().forEach(rule -> calls.add(Calls.deleteRule(rule)));
            for (String node : world.nodes()) {
                SeenHold.allOn(world.node(node))
                        .filter(hold -> !hold.holder().startsWith("taintd"))
                        .forEach(hold -> calls.add(Calls.release(node, hold.key(), hold.holder())));
            }
            world.drains().forEach(drain -> calls.add(Calls.changeDrain(drain.name(), "'paused': false")));
            world.drains().forEach(drain -> calls.add(Calls.pauseByAlert(drain.name(), false)));
            calls.add(new Step.Call("POST", "/v1/nodes", "{'name': 'spare', 'capacity': {'cpu': '1000'}}"));
        }
        return calls;
    }

    /** A Failed node is completed only if it stands in the way, since a tolerated failure must not. */
    List<Step.Call> routine() {
        List<Step.Call> calls = new ArrayList<>();
        world.nodes().stream()
                .filter(node -> world.node(node).has("conditions"))
                .forEach(node -> calls.add(Calls.heartbeat(node, true)));
        world.pods().filter(SeenPod::isStopping).forEach(pod -> calls.add(Calls.finish(pod.name())));
        world.pods().filter(pod -> pod.app().equals("test")).forEach(pod -> calls.add(Calls.finishTest(pod.name(), 0)));
        for (World.SeenDrain drain : world.drains()) {
            boolean inTheWay =
                    drain.in("failed").size() > drain.json().path("maxFailed").asInt(0)
                            || world.drains().stream()
                                    .anyMatch(any -> !any.in("waiting").isEmpty());
            (inTheWay ? drain.in("drained", "failed") : drain.in("drained"))
                    .forEach(node -> calls.add(Calls.complete(drain.name(), node, false)));
        }
        return calls;
    }

    boolean isOver() {
        return world.drains().stream().allMatch(World.SeenDrain::isOver);
    }
}
