package dev.taintd.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkloadsTest extends Scenario {

    private static final String JOBS = "/v1/namespaces/team/jobs";
    private static final String DAEMON_SETS = "/v1/namespaces/team/daemon-sets";

    @Test
    void aDaemonIsJudgedWithWhatAdmissionGivesItAlsoWhenThatChanges() {
        register("edge", "'taints': ['edge:NoSchedule']");
        register("team", "'taints': ['team:NoSchedule']");
        api.post("/v1/runtime-classes", named("vm", tolerating(tolerate("edge"))))
                .ok();
        api.post(DAEMON_SETS, named("agent", "'template': {'runtimeClassName': 'vm'}"))
                .ok();
        settle();
        assertThat(occupiedNodes()).containsExactly("edge");

        api.post("/v1/namespaces", named("team", "'defaultTolerations': [" + tolerate("team") + "]"))
                .ok();
        settle();

        assertThat(occupiedNodes()).containsExactlyInAnyOrder("edge", "team");
    }

    @Test
    void aBudgetBrakesTheDrainOfADaemonSet() {
        List.of("a", "b", "c").forEach(this::register);
        api.post(DAEMON_SETS, named("agent")).ok();
        api.post("/v1/namespaces/team/disruption-budgets", named("all", "'selector': {}", "'maxUnavailable': 1"))
                .ok();
        settle();
        List.of("a", "b").forEach(node -> taint(node, "drain", "'respectBudgetsForSeconds': 600"));
        settle();

        assertThat(podsIn("Evicted")).hasSize(1);
    }

    @Test
    void aDaemonSetFollowsTheFleetAndOnlyItsSelectorRemovesAPod() {
        String linux = "'labels': {'os': 'linux'}";
        register("a", linux);
        register("closed", linux, "'taints': ['x:NoSchedule']");
        register("windows");
        api.post(DAEMON_SETS, named("agent", "'template': {'nodeSelector': {'os': 'linux'}}"))
                .ok();
        settle();
        register("late", linux, "'unschedulable': true");
        api.post("/v1/nodes/a/taints", json("'x:NoSchedule'")).ok();
        settle();
        assertThat(occupiedNodes()).containsExactlyInAnyOrder("a", "late");

        api.patch("/v1/nodes/a", json("{'labels': null}")).ok();
        settle();
        assertThat(occupiedNodes()).containsExactly("late");

        api.delete(DAEMON_SETS + "/agent").expect(204);
        assertThat(list(PODS)).isEmpty();
    }

    @Test
    void anEvictedPodIsReplacedAfterOneSecondDoublingUpToSixty() {
        register("n", "'taints': ['flaky:NoExecute']");
        api.post(JOBS, named("j", "'template': {" + tolerating(tolerate("flaky", 0)) + "}"))
                .ok();
        settle();
        evictDue();

        int second = 0;
        int evicted = 1;
        for (int backoff : List.of(1, 2, 4, 8, 16, 32, 60, 60)) {
            second += backoff;
            at(second - 0.001);
            assertThat(list(PODS)).hasSize(evicted);
            at(second);
            evictDue();
            assertThat(podsIn("Evicted")).hasSize(++evicted);
        }
    }

    @Test
    void aFinishedPodIsNotReplacedEvenOnceItsRecordIsGone() {
        register("n");
        api.post(JOBS, named("j", "'parallelism': 2")).ok();
        settle();
        String done = PODS + "/" + podsIn("Bound").get(0);
        api.post(done + "/finish").ok();
        api.delete(done).expect(204);
        at(1000);

        assertThat(list(PODS)).hasSize(1);
        assertThat(api.get(JOBS + "/j").ok().path("succeeded").asInt()).isEqualTo(1);
    }

    @Test
    void aJobCanBeRedirectedOnlyBeforeItEverStarts() {
        register("n", "'taints': ['spot:NoSchedule']");
        api.post(JOBS, named("j", "'suspend': true", "'template': {'stopTimeoutSeconds': 60}"))
                .ok();
        settle();
        assertThat(list(PODS)).isEmpty();
        api.patch(JOBS + "/j", json("{'template': {'requests': {'cpu': '1'}}}")).expect(422);

        api.patch(JOBS + "/j", json("{'suspend': false, 'template': {" + tolerating(tolerate("spot")) + "}}"))
                .ok();
        settle();
        assertThat(occupiedNodes()).containsExactly("n");

        api.patch(JOBS + "/j", json("{'suspend': true}")).ok();
        settle();
        assertThat(texts(api.get(PODS + "?stopping=true").ok().path("items"), "/disruption/reason"))
                .containsExactly("DeletionByController");
        api.patch(JOBS + "/j", json("{'template': {'tolerations': []}}")).expect(422);
    }

    @Test
    void aBudgetExpectsAsManyPodsAsTheirControllerRuns() {
        register("n");
        api.post(JOBS, named("j", "'parallelism': 3")).ok();
        api.post("/v1/namespaces/team/disruption-budgets", named("all", "'selector': {}", "'maxUnavailable': 1"))
                .ok();
        settle();

        assertThat(podsIn("Bound").stream()
                        .map(name -> api.post(PODS + "/" + name + "/eviction").status()))
                .containsExactly(200, 429, 429);
    }

    @Test
    void aTemplateThatAdmissionWouldRefuseIsRefusedAtOnce() {
        assertThat(faults(api.post(JOBS, named("j", "'template': {'runtimeClassName': 'absent'}"))))
                .containsExactly("/template/runtimeClassName");
    }

    private List<String> occupiedNodes() {
        return texts(api.get(PODS).ok().path("items"), "/nodeName");
    }
}
