package dev.taintd.eviction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeparturesTest extends Scenario {

    private static final String WHOLE_NODE = "'requests': {'cpu': '1'}";

    @BeforeEach
    void aPodThatMustConfirmItsStop() {
        register("n", "'capacity': {'cpu': '1'}", "'bootId': 'first'");
        submit("old", WHOLE_NODE, "'stopTimeoutSeconds': 100");
    }

    @ParameterizedTest
    @ValueSource(strings = {"finish", "timeout", "reboot", "out-of-service", "window"})
    void itKeepsItsNameAndRoomUntil(String end) {
        api.post(PODS + "/old/eviction").ok();
        submit("new", WHOLE_NODE, tolerating("{'operator': 'Exists'}"));
        at(99);
        assertThat(texts(api.get("/v1/pods?stopping=true").ok().path("items"), "/name"))
                .containsExactly("old");
        assertThat(phase("new")).isEqualTo("Pending");
        api.post(PODS, named("old")).expect(409);

        switch (end) {
            case "finish" -> api.post(PODS + "/old/finish").ok();
            case "timeout" -> jumpTo(100);
            case "reboot" -> register("n", "'bootId': 'second'");
            case "window" -> {
                taint("n", "node.kubernetes.io/out-of-service", "'startsAt': '" + second(99.5) + "'");
                jumpTo(99.5);
            }
            default -> taint("n", "node.kubernetes.io/out-of-service");
        }
        settle();

        assertThat(List.of(phase("old"), phase("new"))).containsExactly("Evicted", "Bound");
        assertThat(podEvents()).containsExactly("bound", "evicted", "created", "stopped", "bound");
    }

    @Test
    void aPreemptorWaitsForItsVictimAndNoNewcomerSlipsIn() {
        submit("important", WHOLE_NODE, "'priority': 9");
        settle();
        assertThat(List.of(reason("old"), phase("important"))).containsExactly("PreemptionByScheduler", "Pending");

        api.post(PODS + "/old/finish").ok();
        submit("newcomer", WHOLE_NODE);

        assertThat(podsIn("Bound")).containsExactly("important");
    }

    @Test
    void aStoppingPodStillCountsWhenItsNodeIsDeletedAndComesBack() {
        api.delete("/v1/nodes/n").expect(204);
        register("n", "'capacity': {'cpu': '1'}");

        assertThat(reason("old")).isEqualTo("DeletionByPodGC");
        assertThat(submit("new", WHOLE_NODE).path("phase").asString()).isEqualTo("Pending");
    }

    @Test
    void aGroupSharesTheDeadlineOfWhicheverMemberHasOne() {
        register("other");
        submit("rank0", on("n"), "'group': 'g'", tolerating(tolerate("a", 50)));
        taint("n", "a");
        submit("rank1", on("other"), "'group': 'g'");
        assertThat(evictAt("rank1")).isEqualTo(second(50));

        api.post(PODS + "/rank0/finish").ok();

        assertThat(evictAt("rank1")).isNull();
    }
}
