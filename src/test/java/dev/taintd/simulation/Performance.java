package dev.taintd.simulation;

import dev.taintd.support.Api;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Plays a story's steps on an empty taintd, and shows the oracles every event. */
final class Performance {

    private static final int MAX_RECOVERY_TICKS = 60;

    /** @param step the number of the step that made it */
    private record Previewed(JsonNode impact, int step) {}

    private final Stage stage = new Stage();
    private final World world = new World();
    private final EvictionOracle evictions;
    private final DrainOracle drains;
    private final PreviewOracle previews;
    private final RepairOracle repairs;
    private final List<Step> story = new ArrayList<>();
    private final Map<Step.Call, Previewed> previewed = new HashMap<>();
    private String cursor = stage.get("/v1/events?after=now").path("cursor").asString();

    /** @param met collects the situations that the oracles have judged */
    Performance(Set<String> met) {
        evictions = new EvictionOracle(world, stage, met);
        drains = new DrainOracle(world, stage, met);
        previews = new PreviewOracle(world, stage, met);
        repairs = new RepairOracle(world, met);
    }

    World world() {
        return world;
    }

    List<Step> story() {
        return story;
    }

    /** @throws Broken at the first promise that is not kept */
    void play(Step step) {
        story.add(step);
        if (step instanceof Step.Call call) {
            send(call);
        } else if (step instanceof Step.Preview preview) {
            preview(preview.call());
        } else if (step instanceof Step.Confirm confirm) {
            confirm(confirm.call());
        } else if (step instanceof Step.Time time) {
            pass(time);
        } else {
            recover();
        }
    }

    private void send(Step.Call call) {
        if (stage.send(call).status() < 300) {
            readFeed(call.path().equals(Calls.IMPORT));
        }
    }

    private void preview(Step.Call call) {
        Api.Reply reply = stage.send(call.with("dryRun=true&impact=true"));
        if (reply.status() < 300) {
            JsonNode answer = reply.json();
            previewed.put(call, new Previewed(answer.has("impact") ? answer.path("impact") : answer, story.size()));
        }
    }

    private void confirm(Step.Call call) {
        Previewed preview = previewed.remove(call);
        if (preview != null) {
            Step.Call guarded =
                    call.with("expect=" + preview.impact().path("digest").asString());
            previews.check(guarded, preview.impact(), cursor, preview.step() == story.size() - 1);
            send(guarded);
        }
    }

    private void pass(Step.Time time) {
        if (time == Step.Time.TICK) {
            stage.tick();
            world.moveTo(stage.second());
        }
        stage.runJobs();
        readFeed(false);
        evictions.settled();
        drains.settled();
    }

    private void recover() {
        Recovery recovery = new Recovery(world);
        recovery.endTroubles().forEach(this::send);
        for (int ticks = 0; !recovery.isOver(); ticks++) {
            Broken.unless(ticks < MAX_RECOVERY_TICKS, "every drain finishes", world.drains());
            recovery.routine().forEach(this::send);
            pass(Step.Time.TICK);
        }
        List<SeenHold> left = world.nodes().stream()
                .filter(node -> world.drains().stream()
                        .noneMatch(drain -> drain.in("failed").contains(node)))
                .flatMap(world::holdsInForce)
                .filter(SeenHold::isOfADrain)
                .toList();
        Broken.unless(left.isEmpty(), "a finished drain leaves no hold", left);
    }

    /** @param byItsSource whether the events come from a cluster's dump */
    private void readFeed(boolean byItsSource) {
        JsonNode page = stage.get("/v1/events?limit=5000&after=" + cursor);
        cursor = page.path("cursor").asString();
        for (JsonNode event : page.path("items")) {
            String type = event.path("type").asString().replace("dev.taintd.", "");
            JsonNode data = event.path("data");
            if (data.at("/pod/mirrored").asBoolean(false)) {
                evictions.mirrored(new SeenPod(data.path("pod")), byItsSource);
            } else if (type.equals("pod.evicted")) {
                evictions.evicted(new SeenPod(data.path("pod")));
            } else if (type.equals("drain.node-draining")) {
                drains.draining(
                        world.drain(data.path("drain").asString()),
                        data.path("node").asString());
            }
            repairs.see(type, event.path("subject").asString(), data);
            world.apply(type, event.path("subject").asString(), data);
        }
        evictions.checkPreemptions();
        drains.checkDrainedNodes();
        repairs.check();
    }
}
