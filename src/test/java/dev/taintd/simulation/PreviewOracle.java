package dev.taintd.simulation;

import dev.taintd.support.Api;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Was the preview the whole truth? It plays the near future with the write and without it. */
record PreviewOracle(World world, Stage stage, Set<String> met) {

    private static final int TICKS = 6;

    /**
     * @param write guarded by the impact's digest
     * @param fresh whether nothing has happened since the preview
     */
    void check(Step.Call write, JsonNode impact, String cursor, boolean fresh) {
        Optional<Map<String, Integer>> with = stage.inOtherFuture(() -> {
            Api.Reply reply = stage.send(write);
            Broken.unless(!fresh || reply.status() < 300, "a fresh preview can be confirmed", reply);
            return reply.status() < 300 ? Optional.of(evictions(cursor)) : Optional.empty();
        });
        met.add(
                with.isEmpty()
                        ? "a stale preview is refused"
                        : fresh ? "a fresh preview is confirmed" : "an older preview is confirmed");
        with.ifPresent(gone -> {
            Map<String, JsonNode> listed = impact.path("evictions")
                    .valueStream()
                    .filter(victim -> !isHandedOver(victim.path("name").asString()))
                    .collect(Collectors.toMap(victim -> victim.path("name").asString(), victim -> victim));
            if (!listed.keySet().containsAll(gone.keySet())) {
                Map<String, Integer> without = stage.inOtherFuture(() -> evictions(cursor));
                gone.forEach((pod, second) -> Broken.unless(
                        listed.containsKey(pod) || without.getOrDefault(pod, SeenPod.FOR_EVER) <= second,
                        "a preview lists every pod that goes sooner",
                        pod + " goes at " + second + " s, and the impact was " + impact));
            }
            listed.forEach((pod, victim) -> comesTrue(victim, gone.get(pod), fresh));
        });
    }

    /** @param went null if it stayed */
    private void comesTrue(JsonNode victim, Integer went, boolean fresh) {
        victim.propertyNames().forEach(field -> met.add("a victim with " + field));
        JsonNode time = victim.path(victim.has("heldBy") ? "forcedAt" : "evictAt");
        boolean stays = victim.has("lapsesFirst") || time.isMissingNode();
        String evidence = victim + (went == null ? " stayed" : " went at " + went + " s");
        if (fresh) {
            int due = stays ? SeenPod.FOR_EVER : Math.max(world.now(), Stage.secondOf(time));
            Broken.unless(
                    Objects.equals(went, due <= world.now() + TICKS * Stage.TICK ? due : null),
                    "a preview comes true",
                    evidence);
        } else {
            Broken.unless(!stays || went == null, "expect refuses what was not previewed", evidence);
        }
    }

    /** By pod, the second at which it goes if nothing else changes. */
    private Map<String, Integer> evictions(String cursor) {
        stage.runEvictor();
        for (int tick = 0; tick < TICKS; tick++) {
            stage.tick();
            stage.runEvictor();
        }
        return stage.get("/v1/events?type=dev.taintd.pod.evicted,dev.taintd.pod.eviction-held&limit=1000&after="
                        + cursor)
                .path("items")
                .valueStream()
                .filter(event -> {
                    SeenPod pod = new SeenPod(event.at("/data/pod"));
                    return (!pod.isBound() || pod.isHandedOver()) && !isHandedOver(pod.name());
                })
                .collect(Collectors.toMap(
                        event -> event.at("/data/pod/name").asString(),
                        event -> Stage.secondOf(event.path("time")),
                        Math::min));
    }

    /** Such a pod was as good as gone before the write. */
    private boolean isHandedOver(String pod) {
        return world.pod(pod) != null && world.pod(pod).isHandedOver();
    }
}
