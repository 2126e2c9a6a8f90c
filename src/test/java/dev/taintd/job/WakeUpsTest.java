package dev.taintd.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.backlog.Backlog;
import dev.taintd.drain.DrainRunner;
import dev.taintd.eviction.Evictor;
import dev.taintd.eviction.StopTimeouts;
import dev.taintd.node.LapsedHolds;
import dev.taintd.placement.PendingPods;
import dev.taintd.store.Feed;
import dev.taintd.support.Scenario;
import dev.taintd.workload.Reconciler;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A job that only its timer woke would pass every other story, which runs the passes by hand. WebhookTest has the real clock. */
class WakeUpsTest extends Scenario {

    @BeforeEach
    void aQuietFleet() {
        register("n", "'capacity': {'pods': '1'}");
        submit("p", on("n"), "'stopTimeoutSeconds': 30");
        settle();
    }

    @Test
    void aNewDeadlineWakesTheEvictor() {
        assertWakes(Evictor.class, () -> taint("n", "down"));

        assertThat(phase("p")).isEqualTo("Evicted");
    }

    @Test
    void anEvictionWakesTheStopTimeouts() {
        assertWakes(StopTimeouts.class, () -> {
            api.post(PODS + "/p/eviction").ok();
            jumpTo(30);
        });

        assertThat(pod("p").path("stopping").asBoolean()).isFalse();
    }

    @Test
    void newRoomWakesThePendingPods() {
        submit("waits");
        settle();

        assertWakes(PendingPods.class, () -> register("m"));

        assertThat(phase("waits")).isEqualTo("Bound");
    }

    @Test
    void aNewJobWakesTheReconciler() {
        assertWakes(
                Reconciler.class,
                () -> api.post("/v1/namespaces/team/jobs", named("j")).ok());

        assertThat(list(PODS)).hasSize(2);
    }

    @Test
    void theLastPodToLeaveWakesTheDrainRunner() {
        api.post("/v1/drains", named("d", "'nodeNames': ['n']", "'allowStranded': true"))
                .ok();
        settle();
        settle();

        assertWakes(DrainRunner.class, () -> api.post(PODS + "/p/finish").ok());

        assertThat(list("/v1/drains/d/nodes?state=Drained")).hasSize(1);
    }

    @Test
    void aLargeLapseWakesTheBacklog() {
        register("big");
        IntStream.rangeClosed(0, PODS_PER_TURN)
                .forEach(n -> submit("q" + n, on("big"), tolerating(tolerate("down", 60))));
        taint("big", "down", "'ttlSeconds': 10");
        settle();
        jumpTo(10);

        assertWakes(Backlog.class, () -> finish(LapsedHolds.class));

        assertThat(list("/v1/evictions")).isEmpty();
    }

    /** The job then does what it was woken for. */
    private void assertWakes(Class<? extends EventDrivenJob> job, Runnable commit) {
        AtomicBoolean woken = new AtomicBoolean();
        try (Feed.Watch ignored = bean(Feed.class).watch(bean(job)::isWokenBy, () -> woken.set(true))) {
            commit.run();
        }
        assertThat(woken).isTrue();
        finish(job);
    }
}
