package dev.taintd.placement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Meta;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Quantity;
import dev.taintd.model.Ref;
import dev.taintd.pod.PodService;
import dev.taintd.store.Store;
import dev.taintd.support.Scenario;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every change that gives a pending pod a chance must get it tried again, in order of priority. */
class WakingTest extends Scenario {
    private static final String ONE_CPU = "'requests': {'cpu': '1'}";
    private static final String ROOM_FOR_ONE = "'capacity': {'cpu': '1'}";
    private static final String SLOW_TO_STOP = "'stopTimeoutSeconds': 600";

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POST   | /v1/nodes/a/taints | 'broken:NoSchedule'
            PATCH  | /v1/nodes/a        | {'labels': {'pool': 'other'}}
            PATCH  | /v1/nodes/a        | {'capacity': {'cpu': '500m'}}
            DELETE | /v1/nodes/a        |
            """)
    void aPreemptorMovesOnWhenItsNodeIsNoUseAnyMore(String method, String path, String body) {
        List.of("a", "b").forEach(name -> register(name, ROOM_FOR_ONE, "'labels': {'pool': 'x'}"));
        submit("small", on("a"), ONE_CPU, "'priority': 1", SLOW_TO_STOP);
        submit("medium", on("b"), ONE_CPU, "'priority': 5");
        submit("urgent", ONE_CPU, "'priority': 9", "'nodeSelector': {'pool': 'x'}");
        settle();
        assertThat(pod("urgent").path("nominatedNodeName").asString()).isEqualTo("a");

        api.call(method, path, body == null ? null : json(body)).ok();
        settle();

        assertThat(pod("urgent").path("nodeName").asString()).isEqualTo("b");
    }

    @Test
    void roomThatWasKeptOpensWhenThePreemptorGivesUp() {
        register("n", "'capacity': {'cpu': '2'}");
        submit("victim", on("n"), ONE_CPU, SLOW_TO_STOP);
        submit("urgent", "'requests': {'cpu': '2'}", "'priority': 9");
        submit("modest", ONE_CPU);
        settle();
        assertThat(phase("modest")).isEqualTo("Pending");

        api.delete(PODS + "/urgent").ok();
        settle();

        assertThat(phase("modest")).isEqualTo("Bound");
    }

    @Test
    void equalPreemptorsEachGetANode() {
        for (String node : List.of("a", "b")) {
            register(node, ROOM_FOR_ONE, "'taints': ['boot:NoSchedule']");
            submit("on-" + node, on(node), ONE_CPU, SLOW_TO_STOP);
        }
        List.of("one", "two").forEach(name -> submit(name, ONE_CPU, "'priority': 9"));
        settle();

        api.post("/v1/taint-changes", json("{'all': true, 'remove': [{'key': 'boot'}]}"))
                .ok();
        settle();

        assertThat(podsIn("Evicted")).containsExactly("on-a", "on-b");
    }

    @ParameterizedTest(name = "behind {0} that fit nowhere")
    @ValueSource(ints = {0, 101})
    void roomThatComesFreeInATurnIsNotTakenByANewcomerInThatTurn(int hopeless) {
        register("n", ROOM_FOR_ONE);
        submit("running", on("n"), ONE_CPU, "'priority': 9");
        IntStream.range(0, hopeless).forEach(n -> submit("huge" + n, "'requests': {'cpu': '9'}", "'priority': 7"));
        submit("important", ONE_CPU, "'priority': 5", "'preemptionPolicy': 'Never'");
        settle();
        PodService pods = bean(PodService.class);
        PodSpec spec = PodSpec.EMPTY.with(low -> low.requests = Map.of("cpu", Quantity.parse("1")));

        bean(Store.class).write(Call.by(Caller.ANONYMOUS), draft -> {
            pods.delete(draft, pods.get(draft, new Ref("team", "running"), null));
            return pods.create(
                    draft, new PodRequest(Meta.of(new Ref("team", "newcomer")), spec, null, List.of()), false);
        });
        settle();

        assertThat(podsIn("Bound")).containsExactly("important");
    }

    @Test
    void longWorkWaitsRatherThanStartWhereItWouldBeEvicted() {
        register("n", "'taints': ['retire:NoExecute']");
        submit("short", tolerating(tolerate("retire", 300)), "'expectedRunSeconds': 300");

        assertThat(submit("long", tolerating(tolerate("retire", 300)), "'expectedRunSeconds': 301")
                        .path("pendingReason")
                        .asString())
                .contains("retire:NoExecute", "expectedRunSeconds");
        assertThat(podsIn("Bound")).containsExactly("short");

        untaint("n", "retire");
        settle();
        assertThat(phase("long")).isEqualTo("Bound");
    }

    @Test
    void longWorkAvoidsADeviceThatWouldEvictIt() {
        register("n", "'devices': [{'name': 'd', 'driver': 'x.io', 'taints': ['retire:NoExecute']}]");
        String claim = "'deviceClaims': [{'name': 'd', 'driver': 'x.io', " + tolerating(tolerate("retire", 300)) + "}]";

        submit("long", claim, "'expectedRunSeconds': 3600");
        submit("short", claim, "'expectedRunSeconds': 60");

        assertThat(podsIn("Bound")).containsExactly("short");
    }

    @Test
    void aReasonBeginsWithTheNearestMiss() {
        List.of("x", "y").forEach(name -> register(name, "'taints': ['unrelated:NoSchedule']"));
        register("mine", "'labels': {'pool': 'mine'}", "'taints': ['quarantine:NoSchedule']");

        assertThat(submit("p", "'nodeSelector': {'pool': 'mine'}")
                        .path("pendingReason")
                        .asString())
                .isEqualTo(
                        "0/3 nodes are available: 1 node(s) had untolerated taint quarantine:NoSchedule, 2 node(s) didn't match"
                                + " Pod's node selector, 2 node(s) had untolerated taint unrelated:NoSchedule.");
        assertThat(submit("q", "'schedulerName': 'volcano'")
                        .path("pendingReason")
                        .asString())
                .startsWith("Waits for the scheduler volcano");
    }
}
